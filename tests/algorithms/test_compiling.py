import subprocess
import sys

HEAD = "from ppidb.algorithms.compiling import compiled\n"


def test_kept_code_expires_with_a_loop_that_it_calls_from_another_file(tmp_path):
    (tmp_path / "outer.py").write_text(
        f"{HEAD}from inner import inner\n@compiled()\ndef outer(): return inner()"
    )
    script = "import sys; sys.path.append('.'); from outer import outer; print(outer())"
    for value in (1, 22):
        (tmp_path / "inner.py").write_text(f"{HEAD}@compiled()\ndef inner(): return {value}")
        assert int(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)) == value


FIT = """
import numpy as np
from ppidb.algorithms.prediction import perceptron
rng = np.random.default_rng(1)
x = rng.normal(size=(2000, 30)).astype("f4")
model = perceptron.fit(perceptron.Examples(x, x[:, 0] > 1, np.ones(2000, "f4")), 0.01, rng)
print(model.log_odds(x.T).tobytes().hex())
"""


def test_the_process_that_compiles_fits_the_same_model_as_later_ones(tmp_path, monkeypatch):
    """Training magnifies any difference in rounding."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    first, later = (subprocess.check_output([sys.executable, "-c", FIT]) for _ in range(2))
    assert first == later != b""
