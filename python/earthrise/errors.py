"""What can go wrong."""


class Error(Exception):
    """The base of Earthrise's exceptions."""


class InputError(Error, ValueError):
    """A file, a word or a value is wrong. The message says which, and what to do."""


class ArrayError(InputError):
    """An array has the wrong shape or type, or holds a number that it must not."""


class RefusedError(InputError):
    """The viewer refused this command or an earlier one. The connection goes on."""


class UnknownThingError(Error, LookupError):
    """A thing was never added to this scene or viewer, or has been removed."""


class NoViewerError(Error, ConnectionError):
    """No viewer came in time, or it has gone or stopped answering. All later calls fail at once."""


class VersionError(Error, ConnectionError):
    """The viewer speaks another version of the protocol. All later calls fail at once."""


class ClosedError(Error):
    """The scene, viewer or video has been closed, or belongs to another process."""


class EarthriseWarning(UserWarning):
    """What the program would print as a warning, such as a missing texture."""
