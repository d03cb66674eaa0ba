"""Finds the codes in any text, and gives the edits that make each one well formed.

It builds no level and knows no severity. An edit is *certain* if it only takes away wrapping, changes letter
case or the kind of a space, or supplies a separator, and no other such edit gives a different code. Any other
edit is a *guess*, for which ``loads`` refuses the code.

``search.find_codes`` runs these stages, each on the text that the one before it left:

=========================  =====================================================================
``labels``                 puts labelled parts in order, and checks that the labels add up
``framing``, ``stamps``    joins parts: takes away quote marks, stamps, labels and fences
``openings``               finds where each code opens
``escapes``                undoes the escapes of Markdown, HTML and JSON
``sections``, ``endings``  classic and HD: the marker, the names of sections, and where the code ends
``legacy``                 legacy: where the code begins and ends, and its header
``lists``, ``records``     each list and record, by its rule in the grammar (``rules``)
``free_text``              line breaks and odd blanks in names and messages
=========================  =====================================================================

``messages`` comes before them all where a chat export stores each message apart.
"""
