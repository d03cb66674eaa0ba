"""The JSON dialect of the engine: its grammar, reader and writer, and trees as JSON values."""
