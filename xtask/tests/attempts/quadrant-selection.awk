# swapped-axes: second-nearest-the-origin
# clockwise: fourth-nearest-the-origin
# one-is-not-positive: first-nearest-the-origin
# sign-of-the-product: third-nearest-the-origin
NR == 1 { x = $1 }
NR == 2 { y = $1 }
END {
    if (mistake == "swapped-axes") { t = x; x = y; y = t }
    least = mistake == "one-is-not-positive" ? 2 : 1
    if (mistake == "sign-of-the-product" && x * y > 0) print 1
    else if (x >= least) print (y >= least ? 1 : mistake == "clockwise" ? 2 : 4)
    else print (y >= least ? 2 : 3)
}
