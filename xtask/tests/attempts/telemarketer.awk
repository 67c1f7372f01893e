# ends-must-match: eight-then-nine
# either-end: last-is-seven
# middle-forgotten: middle-differs
# seven-counts: first-is-seven
# zero-is-false: zeros-in-the-middle
{ digit[NR] = $1 }
END {
    least = mistake == "seven-counts" ? 7 : 8
    first = digit[1] >= least
    last = digit[4] >= least
    ends = mistake == "either-end" ? first || last : first && last
    if (mistake == "ends-must-match" && digit[1] != digit[4]) ends = 0
    middle = digit[2] == digit[3] || mistake == "middle-forgotten"
    if (mistake == "zero-is-false" && digit[2] == 0) middle = 0
    print (ends && middle ? "ignore" : "answer")
}
