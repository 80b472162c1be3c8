"""The platforms whose downloads say in each entry's name whose it is. A layout is one row."""

from collections.abc import Callable
from dataclasses import dataclass

from detector.intake.platforms import field_checks
from detector.intake.platforms.field_checks import NamedEntries

_EMAIL = r"[^@/ ]+@[^@_/ ]+"
_TIME = r"\d{4}(?:-\d\d){5}"
# No ASCII punctuation but "_". With \w, it would lack the marks of Hindi, Thai and a Mac's accents.
_IN_A_NAME = r"[^\0-/:-@\[-^`{-\x7f]"
_QUESTION_FOLDER = rf"(?:{_EMAIL}|[^_/]+_\d\d?)_.+"  # a question's id may hold slashes
_FOR_MANUAL_GRADING = r"(?!\d+_).+?_[1-9]\d{2,}_.+"  # the question, the submission's id, the file
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_FEEDBACK = (
    "feedback|comm?ent|r[ée]troaction|フィードバック|反馈"  # Sakai translates the folder's name
)


@dataclass(frozen=True)
class Layout:
    """How one platform names the entries of its download.

    The pattern's groups are all optional. `name`, `number`, `email` and `login` identify the
    person; `file` is the path as uploaded; `time` or `serial` orders attempts; `typed` marks the
    page that the platform made from a text box, `link` the one from a web address, and `receipt`
    its record of an attempt. `refine` may add these, and `attempt` for its label and `members` for
    a group's people.
    """

    platform: str
    pattern: str
    id: str  # a template over the groups
    index_files: str = ""  # a pattern for the names of the platform's own files
    refine: Callable[[str, NamedEntries], NamedEntries] = lambda folder, named: (
        named
    )  # empty: not this one
    needs_two: bool = False  # with one student, it is more likely a coincidence
    opens: str = ""  # the folders whose entries the pattern is for, as FOLDER/ENTRY


LAYOUTS = (
    Layout(
        "Moodle",
        r"(?P<who>(?P<label>.+?)(?:_(?P<place>\d+))?)_assignsubmission_"
        r"(?:(?P<typed>onlinetext.*)|[a-z]+_?(?P<file>.*))",
        "{who}",
        refine=field_checks.refine_moodle,
    ),
    Layout(
        "Blackboard",
        r"(?P<head>.+?_.+?)_(?:attempt|poging|intento|tentative|tentativa|Versuch|尝试)_"
        rf"(?P<time>{_TIME})(?:(?P<receipt>\.txt)|_?(?P<file>.*))",
        "{login}",
        refine=field_checks.refine_blackboard,
    ),
    Layout(
        "Brightspace",
        r"(?P<number>\d+)-\d+ - (?P<name>.+?) ?- "
        r"(?P<time>(?:(?! - ).)*20\d\d(?:(?! - ).)*?)(?: - (?P<file>.+))?",
        "{name}_{number}",
        index_files=r"index\.html",
    ),
    Layout(  # then the question, its variant, the count of submissions, their id and the file
        "PrairieLearn",
        rf"(?P<who>(?P<email>{_EMAIL})|[^_/]+)_\d\d?_(?P<rest>.+?(?:_[1-9]\d*){{3}}_.+)",
        "{who}",
        refine=field_checks.refine_prairielearn,
        index_files=r".*_submissions\.csv",
        opens=_QUESTION_FOLDER,
        needs_two=True,
    ),
    Layout(  # the files for manual grading, with or without a student number
        "PrairieLearn",
        rf"(?P<who>(?P<email>{_EMAIL}))_(?:(?:[A-Za-z]{{0,2}}\d{{5,}}[A-Za-z]?)?_)?"
        rf"(?P<rest>{_FOR_MANUAL_GRADING})",
        "{who}",
        refine=field_checks.refine_manual_grading,
        opens=_QUESTION_FOLDER,
    ),
    Layout(
        "Autolab",
        rf"(?P<email>{_EMAIL})_(?P<serial>\d{{1,4}})_(?P<file>.+)",
        "{email}",
        refine=field_checks.refine_autolab,
    ),
    Layout(  # where the name of the file to hand in has an underscore
        "Autolab",
        rf"(?P<serial>\d{{1,4}})_(?P<email>{_EMAIL})_(?P<file>[^_]+_[^_]+)",
        "{email}",
        refine=field_checks.refine_autolab,
    ),
    Layout(
        "Sakai",
        rf"(?:(?P<anonymous>{_UUID})(?: [^/_]+)?|(?P<name>[^/]+?),? ?\((?P<login>[^()/]+)\))[/_](?:"
        r"(?P<receipt>timestamp\.txt|members\.txt|comments\.txt|feedbackText\.html"
        rf"|Feedback Attachment\(s\).*|[^./]*(?i:{_FEEDBACK})[^./]*)"
        r"|(?P<typed>.*_submissionText\.html)"
        r"|(?P<attachments>Submission attachment\(s\))(?:_(?P<file>.+))?|(?P<other>.+))",
        "{who}",
        index_files=r"grades\.(?:csv|xlsx?)",
        refine=field_checks.refine_sakai,
        opens=rf"[^/]+\([^()/]+\)|{_UUID}(?: [^/_]+)?",
    ),
    Layout(
        "Moodle VPL",
        r"(?P<name>[^/]+?) (?P<number>\d+)(?: (?P<login>[^/ ]*))?/"
        rf"(?:(?P<time>{_TIME})(?P<receipt>\.ceg)?|(?P<file>.+))",
        "{name}_{number}",
        index_files=r"(?:Report|Errors)\.txt",
        refine=field_checks.refine_vpl,
        opens=r"[^/]+ \d+(?: [^/ ]*)?",
    ),
    Layout(  # a quiz
        "Canvas",
        r"(?P<who>(?P<name>[^/]*?)(?P<number>\d+))_(?P<question>question_\d+)"
        r"_(?P<upload>\d{3,})_(?P<file>.+)",
        "{name}_{number}",
        refine=field_checks.refine_by_question,
    ),
    Layout(
        "Canvas",
        r"(?:(?:LATE_)?(?P<anonymous>anon_[A-Za-z0-9]{5})|"
        rf"(?P<name>{_IN_A_NAME}*?(?:_\d\d?(?=_\d{{3,}}_\d{{5,}}_))?)_(?:LATE_|late_)?"
        r"(?P<number>\d+))_(?:(?P<typed>text\.html)|(?P<link>link\.html)"
        r"|(?P<upload>\d{3,})_(?P<file>.+))",
        "{name}_{user}",
        refine=field_checks.refine_canvas,
        needs_two=True,
    ),
    Layout(  # groups' files for manual grading; after Canvas, whose names can look the same
        "PrairieLearn",
        rf"(?P<who>[^_/@]+)_(?P<rest>{_FOR_MANUAL_GRADING})",
        "{who}",
        refine=field_checks.refine_groups_manual_grading,
        needs_two=True,
    ),
    Layout(
        "Chaoxing",
        r"(?P<number>\d{6,})-(?P<name>[\u3400-\u9fff·]+)(?:\.(?i:zip|rar|7z|docx?|pdf))?",
        "{number}-{name}",
        refine=field_checks.refine_chaoxing,
        needs_two=True,
    ),
    Layout(
        "GitHub Classroom",
        r"(?P<repository>.+-.+)",
        "{repository}",
        index_files=r"scores\.csv|results?\.json",
        refine=field_checks.refine_classroom,
    ),
)
