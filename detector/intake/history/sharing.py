"""What a class's repositories have in common: given material, or a student's own commits."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from msgspec.structs import replace as changed

from detector.intake.history.lines import collect_lines, count_characters
from detector.model.submissions import SourceFile, Submission, Version

Histories = Mapping[str, Sequence[Version]]  # by student, with parents before their children

_BOT = "[bot]"  # ends the name of every app on GitHub, such as github-classroom[bot]
_FEWEST_HOLDERS = 3  # two are a student and a friend
_MANY_HOLDERS = 10  # more than a ring of friends, unless the class is large
_LEAST_SHARE = 0.25  # of the repositories; a course may have a template for each of a few languages
_LEAST_OWN_WORK = 120  # characters, or about six lines


@dataclass(frozen=True, slots=True)
class SharedCommits:
    """Two students whose repositories have the same commits of a student's own."""

    a: str
    b: str
    commits: tuple[Version, ...]  # oldest first


def mark_given_commits(works: Sequence[Submission]) -> list[Submission]:
    """Return the class with `is_given` set on the commits of the template and of bots."""
    histories = {
        w.id: w.versions for w in works if w.versions and any(v.commit for v in w.versions)
    }
    marked = mark_given(histories)
    return [replace(w, versions=marked[w.id]) if w.id in marked else w for w in works]


def mark_given(histories: Histories) -> dict[str, tuple[Version, ...]]:
    """Return the histories with `is_given` set on each commit that holds only given material.

    That is a commit which much of the class has, or one that follows no student's work and is
    the template, an update of it or a bot's. A bot's commit on top of a student's holds that
    student's work too, so it is not marked; `collect_given_files` has what it added.
    """
    census = _Census(histories)
    marked = {}
    for student, versions in histories.items():
        given: set[str] = set()
        after_own_work: set[str] = set()
        for version in _list_commits(versions):
            follows_own_work = not after_own_work.isdisjoint(version.parents)
            is_first_work = not follows_own_work and census.is_given_start(version)
            if is_first_work or census.is_common(version):
                given.add(version.commit)
            elif follows_own_work or version.files:
                after_own_work.add(version.commit)
        marked[student] = tuple(
            changed(version, is_given=True) if version.commit in given else version
            for version in versions
        )
    return marked


def collect_given_files(histories: Histories) -> list[SourceFile]:
    """Return the files of marked given commits, and those that bots added for several students."""
    files: dict[SourceFile, None] = {}
    added_for: defaultdict[SourceFile, set[str]] = defaultdict(set)
    for student, versions in histories.items():
        for version in versions:
            if version.is_given:
                files |= dict.fromkeys(version.files)
        for file in _find_files_added_by_bots(versions):
            added_for[file].add(student)
    files |= {file: None for file, students in added_for.items() if len(students) > 1}
    return list(files)


def find_shared_commits(
    histories: Histories, finals: Mapping[str, Sequence[SourceFile]]
) -> list[SharedCommits]:
    """Return the pairs of students who share a commit that is a student's own.

    `histories` are marked by `mark_given`, and `finals` has the whole class's final files. Where
    few hand in a repository, the template is not known by its holders. So a commit also has to be
    by someone who went on committing in one holder's repository alone, or to have lines that the
    holders handed in and no one else did.
    """
    holders: defaultdict[str, list[str]] = defaultdict(list)
    commits = {}
    for student in sorted(histories):
        for version in _list_commits(histories[student]):
            if not version.is_given and not _is_by_bot(version):
                holders[version.commit].append(student)
                commits[version.commit] = version
    own_authors: defaultdict[str, set[str]] = defaultdict(set)  # of what one student alone has
    by_group: defaultdict[tuple[str, ...], list[Version]] = defaultdict(list)
    for id, students in holders.items():
        if len(students) == 1:
            own_authors[students[0]].add(commits[id].author)
        else:
            by_group[tuple(students)].append(commits[id])
    if not by_group:
        return []
    handed_in = {student: collect_lines(files) for student, files in finals.items()}
    line_holders = Counter(line for lines in handed_in.values() for line in lines)
    by_pair: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for group, shared in by_group.items():
        authors = {author for student in group for author in own_authors[student]}
        within = Counter(line for student in group for line in handed_in.get(student, ()))
        theirs_alone = {line for line, count in within.items() if count == line_holders[line]}
        own = _keep_own_commits(shared, authors, theirs_alone)
        for pair in combinations(group, 2) if own else ():
            by_pair[pair] |= own
    return [
        SharedCommits(a, b, tuple(version for version in histories[a] if version.commit in ids))
        for (a, b), ids in sorted(by_pair.items())
    ]


def _keep_own_commits(
    commits: Sequence[Version], student_authors: set[str], rare_lines: set[bytes]
) -> set[str]:
    """Return the ids of the commits that are by one of those authors or have enough rare lines."""
    files = {file for commit in commits for file in commit.files}
    rare = {file: count_characters(collect_lines([file]) & rare_lines) for file in files}
    return {
        commit.commit
        for commit in commits
        if commit.author in student_authors
        or sum(rare[file] for file in commit.files) >= _LEAST_OWN_WORK
    }


class _Census:
    """How many of a class's repositories have each commit, and each content to start from."""

    def __init__(self, histories: Histories) -> None:
        repositories = [commits for one in histories.values() if (commits := _list_commits(one))]
        self._enough = _count_enough_holders(len(repositories))
        self._commit_holders = Counter(one.commit for commits in repositories for one in commits)
        self._start_holders: Counter[Hashable] = Counter()
        self._bot_holders: Counter[Hashable] = Counter()
        for commits in repositories:
            self._start_holders.update({_key_content(one) for one in _find_starts(commits)})
            self._bot_holders.update({_key_content(one) for one in commits if _is_by_bot(one)})
        everyones = [one for commits in repositories for one in commits]
        students = {one.author for one in everyones if self._commit_holders[one.commit] == 1}
        self._staff = {one.author for one in everyones if self.is_common(one)} - students

    def is_common(self, commit: Version) -> bool:
        """Return whether a good part of the class has this very commit."""
        return self._commit_holders[commit.commit] >= self._enough

    def is_given_start(self, commit: Version) -> bool:
        """Return whether a commit is the template's, the staff's or a bot's."""
        content = _key_content(commit)
        # Anyone can commit under a bot's name, but a real bot gives others the same.
        if _is_by_bot(commit) and (not commit.files or self._bot_holders[content] > 1):
            return True
        return commit.author in self._staff or self._start_holders[content] >= self._enough


def _count_enough_holders(repositories: int) -> float:
    """Return how many of so many repositories must have a commit for it to be given material."""
    most = repositories // 2 + 1
    many = max(_MANY_HOLDERS, _LEAST_SHARE * repositories)
    return max(_FEWEST_HOLDERS, min(most, many))


def _find_starts(commits: Sequence[Version]) -> Iterator[Version]:
    """Yield the commits that have work and follow none that has."""
    after_work: set[str] = set()
    for commit in commits:
        follows_work = not after_work.isdisjoint(commit.parents)
        if commit.files and not follows_work:
            yield commit
        if commit.files or follows_work:
            after_work.add(commit.commit)


def _find_files_added_by_bots(versions: Sequence[Version]) -> Iterator[SourceFile]:
    """Yield the files that bots' commits have at paths which their parents lack."""
    by_id = {version.commit: version for version in versions}
    for version in versions:
        if _is_by_bot(version) and all(parent in by_id for parent in version.parents):
            before = [file for parent in version.parents for file in by_id[parent].files]
            paths, contents = {file.path for file in before}, {file.data for file in before}
            for file in version.files:
                if file.path not in paths and file.data not in contents:
                    yield file


def _list_commits(versions: Sequence[Version]) -> list[Version]:
    """Return the versions that are commits, each once."""
    return list({version.commit: version for version in versions if version.commit}.values())


def _key_content(version: Version) -> Hashable:
    """Return a key that is equal for versions with the same contents, wherever the files are."""
    return frozenset(file.data for file in version.files)


def _is_by_bot(version: Version) -> bool:
    """Return whether a commit bears the name of a bot."""
    return version.author.endswith(_BOT)
