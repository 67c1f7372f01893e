# equilateral-first: three-equal-but-no-triangle
# isosceles-first: two-equal-but-no-triangle
# outer-pair-forgotten: outer-two-equal
# only-too-much: sum-one-short
# only-too-little: sum-one-over
# equilateral-last: equilateral
{ angle[NR] = $1; sum += $1 }
END {
    pairs = (angle[1] == angle[2]) + (angle[2] == angle[3]) + (angle[1] == angle[3])
    if (mistake == "outer-pair-forgotten" && pairs == 1 && angle[1] == angle[3]) pairs = 0
    if (mistake == "equilateral-last" && pairs == 3) pairs = 1
    fits = mistake == "only-too-much" ? sum <= 180 : mistake == "only-too-little" ? sum >= 180 : sum == 180
    if (mistake == "equilateral-first" && pairs == 3) fits = 1
    if (mistake == "isosceles-first" && pairs == 1) fits = 1
    print (!fits ? "Error" : pairs == 3 ? "Equilateral" : pairs == 1 ? "Isosceles" : "Scalene")
}
