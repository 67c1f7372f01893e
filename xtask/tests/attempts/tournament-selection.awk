# six-wins-forgotten: six-wins
# five-games-read: one-win-in-the-last-game
# three-is-too-few: three-wins
# four-is-enough: four-wins
# no-elimination: sample-2
$1 == "W" && !(mistake == "five-games-read" && NR == 6) { wins++ }
END {
    if (mistake == "six-wins-forgotten" && wins == 6) print -1
    else if (wins >= (mistake == "four-is-enough" ? 4 : 5)) print 1
    else if (wins >= (mistake == "three-is-too-few" ? 4 : 3)) print 2
    else print (wins > 0 || mistake == "no-elimination" ? 3 : -1)
}
