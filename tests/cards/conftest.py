import pytest

from feltwork import _native


@pytest.fixture(params=["portable", "avx2"])
def path(request):
    """Run a test on each path that this processor has."""
    tuned = request.param == "avx2"
    if _native.use_avx2(tuned) != tuned:
        pytest.skip("this processor has no AVX2")
    yield
    _native.use_avx2(True)
