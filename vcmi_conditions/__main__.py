"""``python -m vcmi_conditions``."""

import sys

from vcmi_conditions.cli import main

sys.exit(main())
