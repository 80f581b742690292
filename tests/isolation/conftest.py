from tests.plugins.fixtures import impatient, index, own_imports, site  # noqa: F401
