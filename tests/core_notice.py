"""With no compiler, every process says so. That is the one line that tests let pass."""

from periple import COMPILED

NOTICE = "Périple's compiled core is not available"


def complaints(stderr):
    if COMPILED:
        return stderr
    notice, _, rest = stderr.partition("\n")
    assert notice.startswith(NOTICE)
    return rest
