"""The value of the 8x8 board is far out of reach, so each of these calls has to be stopped."""

import pickle
import signal
import threading

import pytest

from certamen import Undecided, domineering, sylver


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: domineering.value("8x8", time_limit=0.1), "time"),
        (lambda: domineering.value("8x8", memory_limit="1M"), "memory"),
        (lambda: domineering.value("3x3", budget=1), "budget"),
        (lambda: sylver.solve([16], effort=1), "other"),
    ],
)
def test_a_limit_leaves_a_call_undecided(call, cause):
    with pytest.raises(Undecided) as raised:
        call()
    assert not isinstance(raised.value, ValueError)
    assert pickle.loads(pickle.dumps(raised.value)).cause == cause


@pytest.fixture
def _ctrl_c():
    """A shell starts a background job with Ctrl-C ignored, and Python leaves it so."""
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, former)


@pytest.mark.usefixtures("_ctrl_c")
def test_another_thread_runs_and_its_ctrl_c_stops_the_call():
    # The timer needs the GIL, so this also fails if the call keeps it.
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    lines = []
    with pytest.raises(KeyboardInterrupt):
        domineering.value("8x8", time_limit=60, progress=stop_after(20, lines))
    assert len(lines) < 20
    assert sylver.solve([2, 3]).outcome == "P"


def stop_after(count, lines):
    def progress(line):
        lines.append(line)
        if len(lines) == count:
            raise TimeoutError

    return progress


def test_progress_goes_to_a_function_that_may_stop_the_call():
    lines = []
    with pytest.raises(TimeoutError):
        domineering.value("8x8", time_limit=60, progress=stop_after(1, lines))
    assert [line.split()[0] for line in lines] == ["solve"]


@pytest.mark.parametrize(("progress", "is_shown"), [(True, True), (None, False)])
def test_the_progress_line_is_cleared_and_stays_out_of_logs(capsys, progress, is_shown):
    with pytest.raises(Undecided):
        domineering.value("8x8", time_limit=1.5, progress=progress)
    out, err = capsys.readouterr()
    assert (out, "s solve" in err, err.endswith(" \r")) == ("", is_shown, is_shown)
