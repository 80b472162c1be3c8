"""A work's earlier versions: reading them from git, and telling which of them matter.

    commits    a `.git` folder as versions, from its refs and objects
    sharing    what repositories have in common: the template, or a student's own commit
    drafts     which versions are worth parsing
    lines      files as sets of lines

Git is never run. Only `objects` imports dulwich, and it is imported when a repository is met.
"""
