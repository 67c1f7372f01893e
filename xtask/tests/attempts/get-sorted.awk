# duplicates-lost: duplicates-are-kept
# compared-as-text: ten-comes-after-nine
# sign-ignored: negatives-and-zero
# first-never-moves: two-swapped
# original-sorted-too: reversed
function key(text) { return mistake == "compared-as-text" ? text "" : mistake == "sign-ignored" ? text * text : text + 0 }
{
    original = substr($0, 2, length($0) - 2)
    count = split(original, list, ",")
    for (i = 2; i <= count; i++)
        for (j = i; j > 1 + (mistake == "first-never-moves") && key(list[j]) < key(list[j - 1]); j--) {
            held = list[j]; list[j] = list[j - 1]; list[j - 1] = held
        }
    for (i = 1; i <= count; i++)
        if (i == 1 || mistake != "duplicates-lost" || list[i] != list[i - 1]) sorted = sorted (i > 1 ? "," : "") list[i]
    print "Original: [" (mistake == "original-sorted-too" ? sorted : original) "]\nSorted: [" sorted "]"
}
