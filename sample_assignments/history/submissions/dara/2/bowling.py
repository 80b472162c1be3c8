def value(marks, k):
    """Pins knocked down by ball k."""
    if marks[k] == "/":
        return 10 - value(marks, k - 1)
    return "-123456789X".index(marks[k])


def play(marks, k=0, frame=1, score=0):
    try:
        score_now = score + value(marks, k) + value(marks, k + 1)
        if marks[k] == "X" or marks[k + 1] == "/":
            score_now += value(marks, k + 2)
    except IndexError:
        return score
    print("Frame %d: %d" % (frame, score_now))
    if frame == 10:
        return score_now
    return play(marks, k + 2 - (marks[k] == "X"), frame + 1, score_now)


print("Total: %d" % play(input().split()))
