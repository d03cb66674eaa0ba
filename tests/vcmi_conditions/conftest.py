import pytest

from vcmi_conditions.cli import main


@pytest.fixture
def command(run_command):
    return lambda *arguments, **options: run_command(main, *arguments, **options)
