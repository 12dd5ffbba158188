import pytest

from cext.backends import COMPILED_CORE, PLAIN_CORE


@pytest.fixture(params=["compiled", "plain"])
def core(request):
    """The package on each back end in turn."""
    return {"compiled": COMPILED_CORE, "plain": PLAIN_CORE}[request.param]


@pytest.fixture(params=range(4), ids=lambda turns: f"{90 * turns}deg")
def turns(request):
    return request.param
