"""Neither `mine` nor `check` calls the program's code to read a value."""

import os
import shutil
import subprocess

import pytest
from check.checking import checked, stated, verdicts
from miner.mining import JAVA, compiled, said, write

from tasseo.api.check import check
from tasseo.api.mine import mine
from tasseo.runtime.jdk import find_jdk

MOVED = ["d[] sorted by <", "n in d[]", "d[0..n] elements < n", "d[n] > 0", "m.size() == n"]
OWN = """\
import java.util.*;
public class Main {
    static class Loud extends AbstractList<Integer> {
        public int size() { throw new AssertionError(); }
        public Integer get(int i) { throw new AssertionError(); }
    }
    static void own(List<Integer> a) { } // exit: a[] == orig(a[]) ;; size(a[]) > 0 ;; a == null
    static void wrapped(List<Integer> b) { } // entry: b[] elements > 0 ;; b == null
    static void moved(List<Integer> d, Map<Loud, Loud> m, int n) {
        for (; n > 0; n--, d = d, m = m) { } // loop: MOVED
    }
    static void plain(List<Integer> c) { } // entry: c[] elements > 0
    public static void main(String[] args) {
        own(new Loud());
        wrapped(Collections.unmodifiableList(new Loud()));
        plain(new ArrayList<>(List.of(1)));
        moved(new Loud(), new HashMap<>() { public int size() { throw new AssertionError(); } }, 1);
        if (args.length > 0) plain(Collections.unmodifiableList(new ArrayList<>(List.of(2))));
    }
}
""".replace("MOVED", " ;; ".join(MOVED))


def test_the_programs_own_list_is_not_read_even_in_a_wrapper(tmp_path, caplog):
    found = checked(tmp_path, OWN)
    assert {text for text, each in found.items() if each.unchecked == "not evaluated"} == {
        *("a[] == orig(a[])", "size(a[]) > 0", "b[] elements > 0", *MOVED)
    }
    assert verdicts(found)["c[] elements > 0"] == 1
    assert found["b == null"].counterexample["values"]["b"].startswith("Collections$Unmod")
    assert "reading its values would run the program's own code" in caplog.text


def test_under_a_command_a_wrapper_of_a_plain_list_is_read(tmp_path):
    command = [*JAVA, "-cp", compiled(tmp_path, {"Main.java": OWN}), "Main", "more"]
    report = check(tmp_path / "src", stated(OWN, tmp_path / "src/Main.java"), command=command)
    samples = {each.text: each.samples for _, _, each in report.invariants()}
    assert (samples["c[] elements > 0"], samples["b[] elements > 0"]) == (2, None)


LAZY = """\
public class Main {
    static boolean isAllowed;
    static class Lazy {
        static int count = isAllowed ? 1 : 2;
    }
    static void use(int n) { // entry: Main.Lazy.count == 1
        if (n > 0) isAllowed = true;
        if (n > 0) n = Lazy.count;
    }
    public static void main(String[] args) {
        use(0); use(1); use(2); use(3);
    }
}
"""


@pytest.mark.parametrize("is_command", [False, True])
def test_a_claim_does_not_initialise_a_class_before_the_program_does(tmp_path, is_command):
    if is_command:
        command = [*JAVA, "-cp", compiled(tmp_path, {"Main.java": LAZY}), "Main"]
        report = check(tmp_path / "src", stated(LAZY, tmp_path / "src/Main.java"), command=command)
        found = {each.text: each for _, _, each in report.invariants()}
    else:
        found = checked(tmp_path, LAZY)
    assert verdicts(found) == {"Main.Lazy.count == 1": 2}


MOCKED = """\
import static org.mockito.Mockito.*;
import java.util.*;
public class Main {
    static void use(ArrayList<Integer> a, Map<String, Integer> m, int n) { } // CLAIMS
    public static void main(String[] args) {
        ArrayList<Integer> list = mock();
        Map<String, Integer> map = spy(new HashMap<>());
        use(list, map, 1);
        verifyNoInteractions(list, map);
    }
}
""".replace("CLAIMS", "entry: size(a[]) == 0 ;; m.size() == 0 ;; n == 1 ;; a == null")
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>t</groupId><artifactId>t</artifactId><version>1</version><dependencies><dependency>
<groupId>org.mockito</groupId><artifactId>mockito-core</artifactId><version>5.14.2</version>
</dependency></dependencies></project>"""


@pytest.mark.skipif(not shutil.which("mvn"), reason="needs Maven")
def test_a_mock_or_a_spy_is_never_called(tmp_path, monkeypatch):
    monkeypatch.setenv("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Xmx256m")
    monkeypatch.chdir(write(tmp_path, {"pom.xml": POM}))
    fetch = ["mvn", "-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=lib"]
    subprocess.run(fetch, check=True)
    compiled(tmp_path, {"Main.java": MOCKED}, "-cp", "lib/*")
    command = [*JAVA, "-cp", os.pathsep.join(["out", "lib/*"]), "Main"]
    mined = mine("src", command=command)
    assert (said(mined, "entry", "use") >= {"n == 1"}, mined.runs[0].failure) == (True, None)
    write(tmp_path, {"in/0": ""})
    assert mine("src", inputs="in", classpath=["lib/*"], timeout=120).runs[0].failure is None
    report = check("src", stated(MOCKED, "src/Main.java"), command=command)
    assert report.problems is None
    assert [each.evidence for _, _, each in report.invariants()] == [
        *("stated", "stated", "observed", "refuted")
    ]


GUARDED = """\
import java.security.Permission;
public class Main {
    private int n;
    int next() { return ++n; } // exit: return == this.n ;; return < 3
    static void count() { Main main = new Main(); while (main.next() < 5) { } }
    @SuppressWarnings("removal")
    public static void main(String[] args) {
        if (System.getSecurityManager() == null) System.setSecurityManager(new SecurityManager() {
            public void checkPermission(Permission p) { throw new SecurityException(); }
            public void checkPackageAccess(String name) {
                if (!name.startsWith("java.")) throw new SecurityException();
            }
        });
        count();
    }
}
"""


@pytest.mark.skipif(find_jdk().version >= 24, reason="needs a JDK that has security managers")
@pytest.mark.parametrize("manager", ["allow", "default"])
def test_a_security_manager_does_not_stop_the_program_or_the_check(tmp_path, manager):
    classes = compiled(tmp_path, {"Main.java": GUARDED})
    command = [*JAVA, f"-Djava.security.manager={manager}", "-cp", classes, "Main"]
    report = check(tmp_path / "src", stated(GUARDED, tmp_path / "src/Main.java"), command=command)
    assert report.problems is None
    assert [each.evidence for _, _, each in report.invariants()] == ["observed", "refuted"]
    assert mine(tmp_path / "src", command=command).runs[0].failure is None
