import os
from contextlib import ExitStack, closing, contextmanager

import pytest

from cardtable.storage.saves.store import Store


@pytest.fixture
def told():
    return []


@pytest.fixture
def window(told):
    """Opens one more store, as another window or a later launch would."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Store(told.append)))


@pytest.fixture
def store(window):
    return window()


@pytest.fixture
def full_disk(request):
    resource = pytest.importorskip("resource")
    if os.environ.get("QT_QPA_PLATFORM") == "wayland" and "qtbot" in request.fixturenames:
        pytest.skip("the limit would also deny a window its shared memory")

    @contextmanager
    def full():
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    return full
