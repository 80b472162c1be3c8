"""From how much of the shared work each version has, to its arrival and who had it first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, timedelta
from functools import cached_property

from detector.intake.versions import merge_histories, with_time_zone
from detector.model.submissions import Origin, Submission, Version
from detector.model.timeline import MOST_OF_THE_WORK, Arrival, Growth

_FINAL = "the final version"
_TRACE = 0.15  # of the shared work; unrelated work has less by chance, and a first function more
_LEAST_LEAD = timedelta(hours=1)  # clocks are set back by so much in autumn
_WIDEST_ZONE = timedelta(hours=14)  # from UTC; a platform's zone is not known


def list_states(work: Submission) -> tuple[Version, ...]:
    """Return a work's versions with the final one among them, the oldest first.

    Final files that have no time of their own and are just a commit's are not listed again.
    """
    if not work.handed_in and any(v.commit and v.files == work.files for v in work.versions):
        return work.versions
    final = Version(_FINAL, Origin.ATTEMPT, with_time_zone(work.handed_in), work.files)
    return merge_histories([work.versions, [final]])


@dataclass(frozen=True)
class Record:
    """One submission's versions, of which at least one has most of the shared work."""

    id: str
    versions: Sequence[Version]  # the oldest first
    shares: Sequence[float]  # of the shared work, in each version

    @cached_property
    def place(self) -> int:
        """The index of the oldest version that has most of the shared work."""
        return next(n for n, share in enumerate(self.shares) if share >= MOST_OF_THE_WORK)

    @cached_property
    def growth(self) -> Growth:
        """How the shared work came into the record."""
        if all(version.files == self.versions[0].files for version in self.versions):
            return Growth.NO_HISTORY
        if not self.place:
            return Growth.FROM_THE_START
        return Growth.GRADUAL if max(self.shares[: self.place]) >= _TRACE else Growth.SUDDEN


def make_arrival(record: Record) -> Arrival:
    """Return what is stored of a record. A commit's own time zone might tell whose it is."""
    version = record.versions[record.place]
    time = version.time and version.time.astimezone(UTC)
    return Arrival(
        id=record.id,
        growth=record.growth,
        place=record.place,
        percents=tuple(round(100 * share) for share in record.shares),
        origin=version.origin,
        time=time if version.origin is Origin.COMMIT else time and time.replace(tzinfo=None),
        label=version.label,
        author=version.author,
    )


def _has_sound_clock(record: Record) -> bool:
    """Return whether no commit of a record is dated well before one that it follows."""
    times = {version.commit: version.time for version in record.versions if version.commit}
    for version in record.versions:
        for parent_time in filter(None, map(times.get, version.parents)):
            if version.time and parent_time - version.time > _LEAST_LEAD:
                return False
    return True


def _is_shallow(record: Record) -> bool:
    """Return whether a commit of a record follows one that the record lacks."""
    commits = {version.commit for version in record.versions}
    return any(not commits.issuperset(version.parents) for version in record.versions)


def _is_surely_before(early: Version, late: Version) -> bool:
    """Return whether one version is older than another, however their clocks may differ.

    A time that was read from a name counts for nothing.
    """
    if not early.time or not late.time or Origin.NAME in (early.origin, late.origin):
        return False
    lead = _LEAST_LEAD if early.origin is late.origin else _LEAST_LEAD + _WIDEST_ZONE
    return late.time - early.time > lead


def had_it_before(early: Record, late: Record) -> bool:
    """Return whether one record has most of the shared work before another has a trace of it.

    The later record must be a whole history: a lone hand-in says nothing of the time before it.
    Work that grew in the later record alone is in doubt too, since that is how writing looks, and
    a rebase gives old commits new times.
    """
    if late.growth is Growth.NO_HISTORY or _is_shallow(late):
        return False
    if late.growth is Growth.GRADUAL and early.growth is not Growth.GRADUAL:
        return False
    if not (_has_sound_clock(early) and _has_sound_clock(late)):
        return False
    traces = [v for v, share in zip(late.versions, late.shares, strict=True) if share >= _TRACE]
    if late.versions[late.place].commit:  # then files that were never committed came after it
        traces = [version for version in traces if version.time or version.label != _FINAL]
    return all(_is_surely_before(early.versions[early.place], version) for version in traces)
