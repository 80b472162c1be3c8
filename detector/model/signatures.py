"""Lines of a work that say whose it is, or that name a classmate."""

from msgspec import Struct


class HeaderLine(Struct, frozen=True, array_like=True):
    """A line of the comments that open a file, which has a word that few other works have there.

    A course learns from these how each student signs, since it has the results but not the code.
    """

    file: int  # an index into the work's files
    line: int  # from 1
    text: str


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
