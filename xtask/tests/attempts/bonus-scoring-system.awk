# rounded-to-nearest: small-fraction-rounds-up
# always-one-more: whole-bonus-stays
# divided-first: floating-point-is-one-too-high
# last-student-wins: best-student-first
# compared-once-rounded: bonuses-equal-once-rounded
# needs-a-student: no-students
function up(value) { return value == int(value) ? value : int(value) + 1 }
NR == 2 { lectures = $1 }
NR == 3 { full = 5 + $1 }
NR > 3 {
    better = mistake == "compared-once-rounded" ? up($1 * full / lectures) > up(best * full / lectures) : $1 > best
    if (better || mistake == "last-student-wins") best = $1
}
END {
    if (mistake == "needs-a-student" && NR == 3) exit 1
    bonus = mistake == "divided-first" ? best / lectures * full : best * full / lectures
    bonus = mistake == "rounded-to-nearest" ? int(bonus + 0.5) : mistake == "always-one-more" ? int(bonus) + 1 : up(bonus)
    printf "Max Bonus: %d.\nThe student has attended %d lectures.\n", bonus, best
}
