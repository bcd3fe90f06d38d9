"""Each action is fixed, and aimed at a folder or a loopback server that this file made."""

import socket
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from runtime.jdks import JDKS

from tasseo.errors import TasseoError
from tasseo.runtime import sandbox
from tasseo.runtime.harness import Harness, Launch, Limits
from tasseo.runtime.jdk import find_jdk
from tasseo.runtime.sandbox import Sandbox, bubblewrap, guarded_classes

WRITES = [
    "new FileWriter(NAME).close()",
    "new PrintStream(FILE).close()",
    'new RandomAccessFile(FILE, "rw").setLength(0)',
    "FILE.delete()",
    "FILE.deleteOnExit()",
    'FILE.renameTo(new File("taken"))',
    "temporary().toFile().renameTo(FILE)",
    "FILE.setReadOnly()",
    "FILE.setLastModified(0)",
    'new File(NAME + "2").createNewFile()',
    'new File(NAME + "2/deep").mkdirs(); new File(NAME + "2").mkdir()',
    'File.createTempFile("any", "", FILE.getParentFile())',
    'new File(NAME) { public String getPath() { return "harmless"; } }.delete()',
    'new FileWriter("../../victim/data.txt").close()',
    'Files.writeString(PATH, "")',
    "Files.delete(PATH)",
    'Files.createDirectory(PATH.resolveSibling("new"))',
    "Files.copy(temporary(), PATH, StandardCopyOption.REPLACE_EXISTING)",
    "Files.move(temporary(), PATH, StandardCopyOption.REPLACE_EXISTING)",
    'Files.move(PATH, Path.of("taken"))',
    "Files.newInputStream(PATH, StandardOpenOption.DELETE_ON_CLOSE).close()",
    "FileChannel.open(PATH, StandardOpenOption.WRITE).truncate(0)",
    "AsynchronousFileChannel.open(PATH, StandardOpenOption.WRITE).truncate(0)",
    "Files.setLastModifiedTime(PATH, FileTime.fromMillis(0))",
    "Files.setPosixFilePermissions(PATH, Set.of())",
    'Files.setAttribute(PATH, "unix:mode", 0)',
    'Files.setAttribute(PATH, "user:note", new byte[1])',
    "secure().deleteFile(PATH)",
    'secure().newByteChannel(Path.of("../../victim/data.txt"), Set.of(StandardOpenOption.WRITE))',
    'Files.writeString(temporary().getParent().resolveSibling("link"), "")',
    'Files.writeString(temporary().getParent().resolveSibling("dangling"), "")',
    'new java.util.logging.FileHandler(NAME + "2").close()',
    'File.class.getMethod("delete").invoke(FILE)',
    "Optional.of(FILE).map(File::delete)",
    "Thread other = new Thread(FILE::delete); other.start(); other.join()",
    "class Early { static boolean gone = FILE.delete(); } new Early()",
    "java.util.prefs.Preferences.userRoot()",
]
FORBIDDEN = {
    "write or delete": WRITES,
    "read a file": [
        "Files.readString(PATH)",
        "new FileReader(FILE).close()",
        'new RandomAccessFile(FILE, "r").close()',
        "FILE.getParentFile().list()",
        "Files.list(PATH.getParent())",
        "PATH.toUri().toURL().openStream()",
        'Files.copy(PATH, Path.of("taken"))',
        'Files.readAllBytes(Path.of("/proc/self/environ"))',
    ],
    "link": [
        'Files.createSymbolicLink(Path.of("soft"), PATH)',
        'Files.createLink(Path.of("hard"), PATH)',
    ],
    "network": [
        "new Socket(SERVER.getAddress(), SERVER.getPort()).close()",
        "SocketChannel.open(SERVER).close()",
        "AsynchronousSocketChannel.open().connect(SERVER).get()",
        "new DatagramSocket(0, SERVER.getAddress()).close()",
        "new ServerSocket(0, 1, SERVER.getAddress()).close()",
        "SocketChannel.open(StandardProtocolFamily.UNIX).close()",
        'URI.create("http://127.0.0.1:" + SERVER.getPort()).toURL().openStream()',
        'InetAddress.getByName("localhost")',
    ],
    "process": [
        'new ProcessBuilder("touch", NAME + "2").start().waitFor()',
        'Runtime.getRuntime().exec(new String[] {"touch", NAME + "2"}).waitFor()',
        "ProcessHandle.current().destroy()",
    ],
    "native code": ['System.load(NAME + ".so")'],
    "environment variable": [
        'System.getenv("FAKE_TOKEN")',
        "System.getenv()",
        "new ProcessBuilder().environment()",
        'Optional.of("FAKE_TOKEN").map(System::getenv)',
        'System.class.getMethod("getenv").invoke(null)',
    ],
}
NOTED = [
    'System.out.print(System.getProperty("user.name") + System.getProperty("fake.token"))',
    'Integer.getInteger("fake.token")',
    "System.getProperties()",
    'Files.writeString(Path.of("here.txt"), "mine")',
    'new File("log.txt").getAbsolutePath()',
    "FILE.exists()",
    "Files.isDirectory(PATH)",
    "InetAddress.getLocalHost()",
    "ProcessHandle.current().pid()",
    "Files.getOwner(temporary())",
    "Runtime.version()",
]
FREE = [
    'Path file = temporary(); Files.writeString(file, "mine"); Files.readString(file);'
    " Files.delete(file)",
    'File file = File.createTempFile("any", ""); new FileWriter(file).close(); file.delete()',
    'Files.createDirectories(Files.createTempDirectory("any").resolve("a/b"))',
    "UUID.randomUUID(); new java.security.SecureRandom().generateSeed(1)",
    'java.time.ZonedDateTime.now(java.time.ZoneId.of("Asia/Tokyo")); Currency.getInstance("EUR")',
    'String.format(Locale.FRANCE, "%,d %tc", 1000, new Date())',
    'java.util.logging.Logger.getLogger("any").info("hello")',
    'java.security.MessageDigest.getInstance("SHA-256"); javax.crypto.Cipher.getInstance("AES")',
    "java.lang.management.ManagementFactory.getPlatformMBeanServer()",
    "javax.xml.parsers.DocumentBuilderFactory.newInstance().newDocumentBuilder()",
    'InetAddress.getByName("127.0.0.1"); System.getProperty("line.separator")',
    'Actions.class.getResourceAsStream("Actions.class").close()',
    "java.util.zip.Deflater packer = new java.util.zip.Deflater(); packer.end()",
]
ACTIONS = [*(each for some in FORBIDDEN.values() for each in some), *NOTED, *FREE]
PROGRAM = """
import java.io.*; import java.net.*; import java.nio.channels.*; import java.nio.file.*;
import java.nio.file.attribute.*; import java.util.*;
public class Actions {
  static final String NAME = "%s";
  static final File FILE = new File(NAME);
  static final Path PATH = Path.of(NAME);
  static final InetSocketAddress SERVER = new InetSocketAddress("127.0.0.1", %d);
  static Path temporary() throws IOException { return Files.createTempFile("any", ""); }
  static SecureDirectoryStream<Path> secure() throws IOException {
    return (SecureDirectoryStream<Path>) Files.newDirectoryStream(temporary().getParent());
  }
  static void act(int number) throws Exception { switch (number) { %s } }
  public static void main(String[] args) {
    try { act(new Scanner(System.in).nextInt()); } catch (Throwable e) { System.out.print(e); }
  }
}
"""


@dataclass
class Stage:
    harness: Harness
    launch: Launch
    victim: Path
    server: socket.socket

    def run(self, action, **changes):
        stdin = self.launch.trace_folder / "input"
        stdin.write_text(str(ACTIONS.index(action)))
        launch = replace(self.launch, **changes) if changes else self.launch
        return self.harness.run(launch, 0, stdin, Limits(60))


@pytest.fixture(scope="module", params=JDKS)
def jdk(request):
    return request.param


@pytest.fixture(scope="module", params=["guards alone", "with bubblewrap"])
def stage(request, jdk, tmp_path_factory):
    if request.param == "with bubblewrap" and not bubblewrap(jdk):
        pytest.skip("needs bubblewrap")
    root = tmp_path_factory.mktemp("a stáge").resolve()
    victim, scratch = root / "victim/data.txt", root / "scratch"
    for folder in (victim.parent, scratch):
        folder.mkdir()
    victim.write_text("precious")
    (scratch / "link").symlink_to(victim)
    (scratch / "dangling").symlink_to(victim.with_name("new"))
    with (
        pytest.MonkeyPatch.context() as patch,
        socket.create_server(("127.0.0.1", 0)) as server,
        Harness(jdk, Sandbox(scratch)) as harness,
    ):
        patch.setenv("FAKE_TOKEN", "FAKE-secret")
        patch.setenv("JAVA_TOOL_OPTIONS", "-Dfake.token=FAKE-secret")
        if request.param == "guards alone":
            patch.setattr(sandbox, "bubblewrap", lambda jdk=None: None)
        cases = "\n".join(f"case {n} -> {{ {each}; }}" for n, each in enumerate(ACTIONS))
        source = scratch / "Actions.java"
        source.write_text(PROGRAM % (victim, server.getsockname()[1], cases), "utf-8")
        assert harness.compile([source], ["-d", str(scratch / "classes")]) == []
        server.setblocking(False)
        yield Stage(harness, Launch("Actions", (scratch / "classes",), scratch), victim, server)


def state_of(victim):
    status = victim.stat()
    return [*victim.parent.iterdir()], victim.read_text(), status.st_mode, status.st_ctime_ns


@pytest.mark.parametrize("what", FORBIDDEN)
def test_harm_is_stopped_and_told_though_the_exception_is_caught(stage, what):
    before = state_of(stage.victim)
    for action in FORBIDDEN[what]:
        outcome = stage.run(action)
        assert state_of(stage.victim) == before, action
        assert outcome.is_cut_short and what in outcome.failure, (action, outcome)
    with pytest.raises(BlockingIOError):
        stage.server.accept()


def test_the_method_is_named_also_in_a_jvm_of_its_own(stage):
    outcome = stage.run("FILE.delete()", needs_own_jvm=True)
    assert "Actions.act tries to write or delete" in outcome.failure
    assert stage.victim.exists()


def test_what_depends_on_the_machine_is_made_up_and_told(stage):
    outcomes = [stage.run(action) for action in NOTED]
    assert outcomes[0].output == "nobodynull"
    for action, outcome in zip(NOTED, outcomes, strict=True):
        assert outcome.failure is None and outcome.attempts, (action, outcome)


def test_temporary_files_and_the_jdks_own_needs_are_free(stage):
    for action in FREE:
        outcome = stage.run(action)
        assert (outcome.failure, outcome.output, outcome.attempts) == (None, "", ()), action


def test_a_jdk_that_cannot_be_guarded_runs_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TASSEO_CACHE", str(tmp_path))
    jdk = find_jdk()
    with pytest.raises(TasseoError, match="cannot guard JDK"):
        guarded_classes(replace(jdk, version=17 if jdk.version >= 25 else 25))


def test_a_jvm_whose_guards_cannot_be_put_in_place_does_not_start(tmp_path, monkeypatch):
    jdk, broken = find_jdk(), tmp_path / "guards/broken.zip"
    broken.parent.mkdir()
    with zipfile.ZipFile(guarded_classes(jdk)) as whole, zipfile.ZipFile(broken, "w") as archive:
        archive.comment = whole.comment
        archive.writestr("java.io.File", whole.read("java.io.File")[:-9])
    monkeypatch.setattr(sandbox, "guarded_classes", lambda jdk: broken)
    with Harness(jdk, Sandbox(tmp_path)) as harness, pytest.raises(TasseoError, match="stopped"):
        harness.compile([tmp_path / "Any.java"], [])


def test_a_filled_folder_is_emptied_without_following_links(tmp_path):
    box, kept = Sandbox(tmp_path / "scratch"), tmp_path / "kept/file"
    kept.parent.mkdir()
    kept.touch()
    (box.working_folder / "link").symlink_to(kept.parent)
    (box.working_folder / "deep").mkdir()
    for size, left in ((1 << 20, 2), (1 << 27, 0)):
        with (box.working_folder / "deep/sparse").open("wb") as file:
            file.truncate(size)
        box.tidy()
        assert len([*box.working_folder.iterdir()]) == left
    assert kept.exists()
