"""Timelines in plain sentences. They state what records have, and never who wrote it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from detector.model.submissions import Origin
from detector.model.timeline import MOST_OF_THE_WORK, Arrival, Growth, SharedHistory, Timeline
from detector.report.sentences import list_briefly
from detector.support.wording import count, percent, series

NameOf = Callable[[str], str]  # the name under which the work with an id is shown

_MOST_FIRSTS = 3  # students who are named as earlier than another; the timeline has everyone
_UNLABELLED = {Origin.ATTEMPT: "a hand-in", Origin.NAME: "a hand-in", Origin.COMMIT: "a commit"}
_WORTH_OF_TIMES = {
    Origin.ATTEMPT: "A hand-in's time is set by the platform, and is in its time zone.",
    Origin.COMMIT: "A student can set a commit's time and author to anything.",
    Origin.NAME: "A time in a file's name may have been typed by anyone.",
}


def _describe_version(arrival: Arrival) -> str:
    """Return the version in which the work arrived, with its author and time where known."""
    text = arrival.label or _UNLABELLED[arrival.origin]
    if arrival.author:
        text += f" by “{arrival.author}”"
    if not arrival.time:
        return f"{text}, with no time on record"
    zone = " UTC" if arrival.origin is Origin.COMMIT else ""
    return f"{text}, dated {arrival.time:%Y-%m-%d %H:%M}{zone}"


def _describe_growth(arrival: Arrival) -> str:
    """Return the sentence on whether the work grew in a record, or arrived in one version."""
    if arrival.growth is Growth.NO_HISTORY:
        return "The record has no other state of the work."
    if arrival.growth is Growth.FROM_THE_START:
        return "That is the oldest version on record."
    most = max(arrival.percents[: arrival.place])
    if arrival.growth is Growth.SUDDEN:
        found = f"at most {most}%" if most else "none"
        return f"It arrived in one step: {found} of it was found in any version before."
    versions = sum(map(bool, arrival.percents[: arrival.place + 1]))
    return f"It grew over {versions:,} versions, and had reached {most}% before that one."


def describe_arrival(arrival: Arrival, name: str, partner: str = "") -> str:
    """Return when and how a record came to have the shared work, naming the `partner` if given."""
    work = f"the work shared with {partner}" if partner else "the shared work"
    version, growth = _describe_version(arrival), _describe_growth(arrival)
    return f"The record of {name} first has {work} in {version}. {growth}"


def describe_first(timelines: Sequence[Timeline], name_of: NameOf) -> str:
    """Return whose records have the shared work before whose, or that the records do not show."""
    later = defaultdict[str, list[str]](list)
    for timeline in timelines:
        if timeline.first:
            later[timeline.first] += [name_of(id) for id in timeline.link if id != timeline.first]
    if not later:
        return "The records do not show who had the shared work first."
    firsts = sorted(later, key=lambda id: -len(later[id]))[:_MOST_FIRSTS]
    said = [
        f"The record of {name_of(id)} has the shared work before"
        f" {'that' if len(later[id]) == 1 else 'those'} of {list_briefly(later[id])}."
        for id in firsts
    ]
    origins = {each.origin for one in timelines if one.first for each in one.arrivals}
    if Origin.COMMIT in origins:
        said.append("That rests on commit times, which a student can set.")
    return " ".join([*said, "Being first is not being the author."])


def describe_limits(arrivals: Collection[Arrival]) -> str:
    """Return how to read the charts of some arrivals, and what their times are worth."""
    origins = {arrival.origin for arrival in arrivals if arrival.time}
    said = [
        "Each bar is a version, as high as its part of the shared work, whatever the names in it."
        f" From {percent(MOST_OF_THE_WORK)}, it counts as having the work.",
        *(worth for origin, worth in _WORTH_OF_TIMES.items() if origin in origins),
        "Anyone may have had the work before their record shows it.",
    ]
    return " ".join(said)


def describe_shared_history(shared: SharedHistory, name_of: NameOf) -> str:
    """Return the sentence that two repositories have the same commits."""
    names = series([name_of(id) for id in shared.holders])
    text = f"The repositories of {names} have {count(shared.commits, 'commit')} in common"
    if shared.label:
        latest = "" if shared.commits == 1 else "the latest is "
        author = f" by “{shared.author}”" if shared.author else ""
        text += f" ({latest}{shared.label}{author})"
    return f"{text}, besides any that were taken for the template's."
