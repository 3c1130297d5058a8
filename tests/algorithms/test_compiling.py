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
