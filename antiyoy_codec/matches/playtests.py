"""``playtest``: the computer plays a level many times, to show who wins."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import combinations
from random import Random
from statistics import median_low
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import attrs

from _lintkit.progress import Progress, silent
from antiyoy_codec.board import HdColour, Level, Owner, Stance
from antiyoy_codec.fields.types import BOOL, COUNT, INTEGER
from antiyoy_codec.errors import field_error
from antiyoy_codec.hd import HdLevel
from antiyoy_codec.matches import computer
from antiyoy_codec.matches.live import LiveMatch
from antiyoy_codec.matches.state import MatchState
from antiyoy_codec.matches.trials import Trials

if TYPE_CHECKING:
    from concurrent.futures import Executor
