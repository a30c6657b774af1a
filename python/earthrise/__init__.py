"""Earthrise from Python: `Scene` renders to arrays with no display, and `connect` drives a viewer.

Degrees, metres and seconds. Latitude comes before longitude, and heights are above sea level.
"""

from . import analyze
from ._abi import version as _version
from ._words import File, Value
from .errors import (ArrayError, ClosedError, EarthriseWarning, Error, InputError, NoViewerError,
                     RefusedError, UnknownThingError, VersionError)
from .frame import SKY, TERRAIN, Frame
from .scene import Scene
from .thing import Thing
from .video import VideoWriter, save_video
from .viewer import Event, Viewer, connect
from .world import GROUND, NOTHING, SCENERY, Cloud, Hits, World

__version__ = _version()

__all__ = [
    "ArrayError", "ClosedError", "Cloud", "EarthriseWarning", "Error", "Event", "File", "Frame", "GROUND",
    "Hits", "InputError", "NOTHING", "NoViewerError", "RefusedError", "SCENERY", "SKY", "Scene", "TERRAIN",
    "Thing", "UnknownThingError", "Value", "VersionError", "VideoWriter", "Viewer", "World", "analyze",
    "connect", "save_video",
]
