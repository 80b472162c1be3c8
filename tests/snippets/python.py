"""REMARK: reports the average mark of each student."""

import sys


def zz_average(zz_marks):
    # REMARK: an empty list has no average
    if not zz_marks:
        return 0.0
    zz_total = 0
    for zz_mark in zz_marks:
        zz_total += zz_mark
    return zz_total / len(zz_marks)


def zz_report(zz_lines):
    zz_passed = 0
    for zz_line in zz_lines:
        zz_name, *zz_fields = zz_line.split(",")
        zz_mean = zz_average([int(zz_field) for zz_field in zz_fields])
        if zz_mean >= 50:  # REMARK: the pass mark
            zz_passed += 1
            print(f"{zz_name} passed with {zz_mean:.1f}")
        else:
            print(zz_name, "must resit")
    return zz_passed


print("Passed:", zz_report(sys.stdin))
