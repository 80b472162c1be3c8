"""Lines of a work that say whose it is, or that name a classmate."""

from msgspec import Struct


class HeaderLine(Struct, frozen=True, array_like=True):
    """A line of the comments that open a file, with what may be a name or a student's number.

    A course learns from these how each student signs, since it has the results but not the code.
    """

    file: int  # an index into the work's files
    line: int  # from 1
    text: str
    above: str  # the comment's line before it, which may say whose name follows
    names: tuple[str, ...]  # as they are written; only what few other works have


class Signature(Struct, frozen=True):
    """A line of one student's work that holds another's name, number, login or address."""

    holder: str  # the id of the work that has the line
    owner: str  # the id of the work of the student whom it names
    file: int  # an index into the holder's files
    line: int  # from 1, in the file's text as the report shows it
    text: str  # the line, cut short if it is very long
    # True if the name stands where an author's would. False if the line only names the classmate,
    # as "I worked with Ana" does, which is worth showing but must not be called a signature.
    is_signed: bool
    is_learnt: bool = False  # the owner signs other work so; the download does not give the name
