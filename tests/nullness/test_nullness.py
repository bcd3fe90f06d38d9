import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tasseo.api.annotate import annotate
from tasseo.errors import TasseoError
from tasseo.java.program import read_unit
from tasseo.java.source import Source
from tasseo.lab import evaluate_nullness, train_nullness
from tasseo.nullness.evidence import Evidence

JSPECIFY = """package org.jspecify.annotations;
@java.lang.annotation.Target(java.lang.annotation.ElementType.TYPE_USE)
public @interface Nullable {}"""

# What should come out. The input is the same without the annotations and their import.
CONTACTS = """package book;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

public class Contacts implements Directory {
    private final Map<String, String> phones = new HashMap<>();
    private final String owner;
    private @Nullable String lastAsked = null;

    public Contacts(String owner) {
        this.owner = Objects.requireNonNull(owner);
    }

    @Override
    public @Nullable String find(String name) {
        if (name.isEmpty()) {
            return null;
        }
        lastAsked = name;
        return phones.get(name);
    }

    public String findOrBlank(String name) {
        String phone = find(name);
        return phone == null ? "" : phone;
    }

    public String greeting(@Nullable String title) {
        return title == null ? owner : title.trim() + owner;
    }

    public int add(String name, String phone) {
        if (name == null || phone == null) {
            throw new IllegalArgumentException("missing");
        }
        phones.put(name, phone);
        return phones.size();
    }

    public Map.@Nullable Entry<String, String> first() {
        return phones.isEmpty() ? null : phones.entrySet().iterator().next();
    }

    public String @Nullable [] names() {
        return phones.isEmpty() ? null : phones.keySet().toArray(new String[0]);
    }

    static <T extends Number> @Nullable T none(int... counts) {
        return null;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Contacts that && owner.equals(that.owner);
    }

    record Card(int number, @Nullable String note) {
        static final Card BLANK = new Card(0, null);
    }
}
"""
DIRECTORY = """package book;

import org.jspecify.annotations.Nullable;

interface Directory {
    @Nullable String find(String name);
}
"""


def bare(text):
    text = re.sub(r"(?<=;\n)(\n(?=import org))?import org.jspecify.*\n", "", text)
    return text.replace(" @Nullable [", "[").replace("@Nullable ", "")


def write(folder, **files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.java").write_bytes(text.encode())
    return folder


def marked(folder):
    return [file.after for file in annotate(folder, "nullness")]


def test_marks_what_may_be_null_where_javac_accepts_it(tmp_path):
    book = write(tmp_path / "book", Contacts=bare(CONTACTS), Directory=bare(DIRECTORY))
    annotate(book, "nullness", in_place=True)
    assert (book / "Contacts.java").read_text() == CONTACTS
    assert (book / "Directory.java").read_text() == DIRECTORY
    assert marked(book) == [CONTACTS, DIRECTORY]
    write(tmp_path, Nullable=JSPECIFY)
    sources = list(tmp_path.rglob("*.java"))
    subprocess.run(["javac", "-J-Xmx256m", "-d", tmp_path / "classes", *sources], check=True)


@settings(max_examples=6)
@given(st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n", "\r"]))
def test_a_file_keeps_the_way_it_was_saved(tmp_path_factory, mark, line_end):
    def saved(text):
        return mark + text.replace("\n", line_end)

    folder = tmp_path_factory.mktemp("book")
    write(folder, Contacts=saved(bare(CONTACTS)), Directory=saved(bare(DIRECTORY)))
    assert marked(folder) == [saved(CONTACTS), saved(DIRECTORY)]


def test_a_file_keeps_to_its_own_nullable(tmp_path):
    head = "import javax.annotation.Nullable;\nclass A { "
    write(tmp_path, A=head + "static <T> int[] f() { return null; } }")
    assert marked(tmp_path) == [head + "static @Nullable <T> int[] f() { return null; } }"]


def test_a_class_comment_stays_with_its_class(tmp_path):
    write(tmp_path, A="/** About A. */\nclass A { String f()[] { return null; } }")
    assert marked(tmp_path) == [
        "import org.jspecify.annotations.Nullable;\n\n"
        "/** About A. */\nclass A { String f() @Nullable [] { return null; } }"
    ]


@pytest.mark.parametrize(
    "members",
    [
        "@NonNull String f() { return null; }",
        "@Inject Service service; void run() { service.run(); }",
        "private int size(String s) { return s.length(); } int f() { return size(null); }",
        'String kept = "", lost = null;',
    ],
)
def test_what_must_not_be_marked(tmp_path, members):
    write(tmp_path, A=(text := f"class A {{ {members} }}"))
    assert marked(tmp_path) == [text]


@pytest.mark.parametrize(
    "members",
    [
        """public boolean contains(@Nullable Object o) { return o instanceof Integer n && n > 0; }
        public int indexOf(@Nullable Object o) { return -1; }
        public int lastIndexOf(Object o) { return o.hashCode(); }""",
        # The method throws, whatever its caller may pass.
        """public @Nullable String find() { return null; }
        public void run() { host(find()); }
        public void host(String name) { if (name == null) throw new IllegalStateException(); }""",
    ],
)
def test_a_parameter_is_marked_by_what_becomes_of_a_null_in_it(tmp_path, members):
    text = (
        "import java.util.AbstractList;\nimport org.jspecify.annotations.Nullable;\n"
        f"public abstract class A extends AbstractList<Integer> {{ {members} }}"
    )
    assert marked(write(tmp_path, A=bare(text))) == [text]


@pytest.mark.parametrize(
    ("use", "fate"),
    [
        ("if (s != null) s.trim();", "tested"),
        ("java.util.Objects.equals(s, this);", "tolerated"),
        ("new IllegalStateException(s);", "tolerated"),
        ('"".startsWith(s);', "refused"),
        ("Logs.write(s);", "out of view"),
    ],
)
def test_the_model_is_told_what_becomes_of_a_parameter_that_is_handed_on(use, fate):
    methods = "void a(String s) { b(s); } void b(String s) { c(s); } void c(String s)"
    evidence = Evidence([read_unit(Source("A.java", f"class A {{ {methods} {{ {use} }} }}"))])
    assert {f"later {fate}", f"altogether {fate}"} <= evidence.clues[0]


def test_it_has_nothing_to_remove(tmp_path):
    with pytest.raises(TasseoError, match="yours to keep"):
        annotate(write(tmp_path, A="class A {}"), "nullness", remove=True)


def test_a_trained_model_learns_a_habit_of_its_library(tmp_path):
    def library(name, numbers):
        methods = (
            f"void f{n}(@Nullable Object hint, Object key) {{ log(hint, key); }}" for n in numbers
        )
        head = "import org.jspecify.annotations.Nullable; class A extends Logged {"
        plain = "@Nullable String none() { return null; }"
        return write(tmp_path / name, A=f"{head} {plain} {' '.join(methods)} }}")

    train, unseen = library("train", range(1500)), library("unseen", range(1500, 1510))
    train_nullness([train], [library("validation", range(20))], tmp_path / "model")
    learnt = evaluate_nullness([unseen], tmp_path / "model")["parameter"]
    assert learnt == {"annotated": 10, "precision": 1, "recall": 1}
    assert evaluate_nullness([unseen])["parameter"] != learnt
