"""What a game file means, and how its mistakes are named."""

import pytest

GAME = """\
frames: 10
components:
  sprite: {size: 32}
  burning: {size: 4, churn: high}  # caf\u00e9
  misc: {size: 16, count: 20}
kinds:
  prop: {has: [sprite, misc], live: 100}
  squad: {has: [], live: 20, children: {soldier: 5}}
  soldier: {has: [sprite]}
systems:
  - {reads: sprite, without: [burning]}
each-frame:
  toggle: {burning: 5%}
  lookup: 10%
  reparent: 2%
"""


@pytest.fixture
def identity(bench, game):
    def of(text):
        row = bench("recs", "--game", game(text), "--rounds", "1").rows[0]
        return row["workload"], row["entities"], row["parameters"]

    return of


@pytest.mark.parametrize(
    "saved",
    [
        GAME.replace("\n", "\r\n").encode("utf-8-sig"),
        GAME.replace("\n", "\r\n").encode("utf-16"),
        GAME.replace("\n", "\r\n").encode("cp1252"),
        GAME.replace(" ", "\u00a0").strip(),
        "---\n"
        + GAME.replace("10%", "0.1").replace("5%", "5 %").replace("{size: 32}", "32")
        + "...",
        GAME.replace("[sprite]}", "sprite}").replace("live: 100", "live: 0.1k"),
        GAME.replace("sprite", "picture"),
    ],
    ids=["windows", "utf-16", "ansi", "pasted", "other-spellings", "short-forms", "renamed"],
)
def test_a_file_reads_the_same_however_it_is_saved(identity, saved):
    assert identity(saved) == identity(GAME)
    assert identity(GAME)[:2] == ("game:mine", 220)


@pytest.mark.parametrize(
    ("old", "new"),
    [("size: 32", "size: 64"), ("5%", "6%"), ("without", "with"), ("high", "low"), ("2%", "3%")],
)
def test_other_work_has_another_digest(identity, old, new):
    assert identity(GAME.replace(old, new)) != identity(GAME)


CHAIN = "".join(f"  k{i}: {{children: {{k{i + 1}: 1}}}}\n" for i in range(40)) + "  k40: {}\n"


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("frames", "```yaml\nframes", 1, "Markdown fence"),
        ("frames", "frame", 1, "unknown key 'frame' in a game: there are frames, age"),
        ("churn", "chrun", 4, "unknown key 'chrun'"),
        ("high", "often", 4, "churn is low or high, not 'often'"),
        ("live: 100", "live: 12,000", 7, "without commas"),
        ("live: 100", "live:100", 7, "space after the colon"),
        ("[sprite, misc]", "[sprite, mics]", 7, "unknown component 'mics'"),
        ("[sprite, misc]", "[sprite, Position]", 7, "every entity has Position already"),
        ("[sprite, misc]", "[misc, misc]", 7, "names 'misc' twice"),
        ("[burning]", "[burnt]", 11, "unknown component 'burnt'"),
        ("[burning]", "[sprite]", 11, "both needs and excludes 'sprite'"),
        ("[burning]", "[misc]", 11, "20 types, over the limit of 16"),
        ("churn: high", "toggle: disable", 11, "cannot be in 'without'"),
        ("{burning: 5%}", "{frozen: 5%}", 13, "unknown component 'frozen'"),
        ("soldier: 5", "knight: 5", 8, "unknown kind 'knight'"),
        ("soldier: 5", "soldier: 5-1", 8, "a number or a range"),
        (
            "[sprite]}",
            "[sprite], children: {squad: 1}}",
            9,
            "cycle of children: squad -> soldier -> squad",
        ),
        (
            "[sprite]}",
            "[sprite], children: {soldier: 1}}",
            9,
            "cycle of children: soldier -> soldier",
        ),
        (", children: {soldier: 5}", "", 9, "no 'soldier' would exist"),
        ("[sprite]}\n", "[sprite], children: {k0: 1}}\n" + CHAIN, 17, "limit of 32 generations"),
        ("5%", "101%", 13, "at most 100%"),
        ("10%", "10", 14, "with a % sign"),
        ("2%", "-2%", 15, "must be a share"),
        ("  reparent: 2%", "  retarget: {likes: 2%}", 15, "unknown relation 'likes'"),
        ("size: 32", "size: 1MiB", 3, "over the limit of 4,096 bytes"),
        ("size: 32", "count: 2", 3, "needs 'size'"),
        ("count: 20", "count: 4095", 5, "more types than the limit of 4,096"),
        ("live: 100", "live: 1G", 7, "over the limit of 50,000,000"),
        ("soldier: 5", "soldier: 40M", 8, "more entities than the limit"),
        ("live: 100", "live: 'spikes:100'", 7, "no file, and no shape"),
        ("live: 100", "live: missing.csv", 7, "missing.csv is no file"),
        ("has: [sprite]}", "column: foes}", 9, "'column' is for a CSV file"),
        ("frames: 10", "frames: 1M", 1, "over the limit of 100,000"),
        ("frames: 10", "frames: 0", 1, "at least 1"),
        ("  burning: {size", "  sprite: {size", 4, "'sprite' comes twice in components"),
        ("  soldier: {", "\tsoldier: {", 9, "indented by a tab"),
        ("live: 100}", "live: 100", 8, "starts on line 7"),
        ("each-frame:", "---\neach-frame:", 13, "a second document"),
        ("10%", "[" * 100_000, 14, "nested too deeply"),
        (GAME, "", 1, "needs 'kinds'"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_mistake_is_named_with_its_line(ecsuite, game, old, new, line, words):
    done = ecsuite("bench", "recs", "--game", game(GAME.replace(old, new, 1)))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"ecsuite: mine.yaml:{line}: ")
    assert words in done.stderr


def test_too_much_work_is_refused_before_any_is_done(ecsuite, game):
    text = GAME.replace("frames: 10", "frames: 100k").replace("live: 20", "live: 1M")
    done = ecsuite("growth", "--game", game(text))
    assert done.returncode == 2
    assert "mine.yaml:8: entities times frames is over the limit" in done.stderr


def test_positions_that_outgrow_floats_are_refused(ecsuite, game):
    text = "frames: 100k\ncomponents: {a: 4}\nkinds: {k: {has: a, live: 8}}\nsystems:\n"
    done = ecsuite("bench", "recs", "--game", game(text + "  - {reads: a}\n" * 200))
    assert done.returncode == 2
    assert "past the limit of 2^24" in done.stderr


def test_an_unknown_name_lists_the_bundled_games(ecsuite):
    done = ecsuite("bench", "--game", "chess")
    assert done.returncode == 2
    assert "bullets, colony, scene, server, strategy" in done.stderr


@pytest.fixture
def frames_of(bench, game, server, plays):
    """For each frame after the first spawns: how many items each step had, and who lived."""

    def play(text, name="mine.yaml"):
        bench(server(), "--game", game(text, name), "--rounds", "1")
        frames = [{}]
        for step, _, count, live in plays()[-1]["steps"]:
            frames[-1][step] = frames[-1].get(step, 0) + count
            if step == "end_frame":
                frames[-1]["live"] = live
                frames.append({})
        return frames[1:-1]

    return play


def test_shares_are_of_the_live_entities_or_of_the_children(frames_of):
    frames = frames_of(GAME)
    assert len(frames) == 10
    for frame in frames:
        assert frame.get("add", 0) + frame.get("remove", 0) == 11
        assert (frame["look_up"], frame["reparent"], frame["live"]) == (22, 2, 220)


def test_a_lifetime_replaces_entities_evenly_from_the_first_frame(frames_of):
    frames = frames_of("frames: 12\nkinds: {bullet: {live: 100, lifetime: 5}}")
    assert [(f["destroy"], f["spawn"], f["live"]) for f in frames] == [(20, 20, 100)] * 12


def test_a_shape_is_fitted_to_the_frames_of_the_game(frames_of):
    frames = frames_of("frames: 4\nkinds: {k: {live: 'ramp:100'}}")
    assert [frame["live"] for frame in frames] == [25, 50, 75, 100]


def test_a_trace_lies_beside_the_game_and_repeats(frames_of, tmp_path):
    (tmp_path / "level").mkdir()
    (tmp_path / "level/2024.csv").write_text("frame;foes;props\r\n0;5;1\r\n1;9;1\r\n2;3;1\r\n")
    text = "kinds: {k: {live: 2024.csv, column: foes}}"
    assert [f["live"] for f in frames_of(text, "level/a.yaml")] == [5, 9, 3]
    assert [f["live"] for f in frames_of(f"frames: 5\n{text}", "level/a.yaml")] == [5, 9, 3, 5, 9]


def test_ageing_changes_the_world_and_runs_no_system(frames_of):
    frames = frames_of(GAME + "age: 3\n")
    assert ["move" in frame for frame in frames] == [False] * 3 + [True] * 10
    assert all("add" in frame for frame in frames)


def test_a_group_has_a_type_and_a_system_for_each_member(frames_of, plays):
    frames_of(GAME.replace("reads: sprite", "reads: misc").replace("size: 16", "size: 12"))
    given = plays()[-1]["game"]
    assert [kind["size"] for kind in given["types"]] == [32, 4] + [16] * 20
    assert [system["reads"] for system in given["systems"]] == list(range(2, 22))
    assert len({shape["types"][1] for shape in given["shapes"] if len(shape["types"]) == 2}) > 15
