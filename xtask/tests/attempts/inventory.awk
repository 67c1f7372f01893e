# combine-refuses-a-duplicate: combine-makes-a-duplicate
# combine-goes-before: combine-in-the-middle
# collect-duplicates: collect-what-is-there
# renew-adds: renew-what-is-missing
# last-copy-found: drop-takes-the-first-copy
# part-of-a-name: collect-part-of-a-name
function find(item,  i, at) {
    for (i = 1; i <= count; i++)
        if (mistake == "part-of-a-name" ? index(held[i], item) : held[i] == item)
            if (!at || mistake == "last-copy-found") at = i
    return at
}
function put(at, item,  i) { for (i = ++count; i > at; i--) held[i] = held[i - 1]; held[at] = item }
function take(at) { for (count--; at <= count; at++) held[at] = held[at + 1] }
BEGIN { FS = " - |:" }
NR == 1 { count = split($0, held, ", "); next }
{ at = find($2) }
$1 == "Collect" && (!at || mistake == "collect-duplicates") { put(count + 1, $2) }
($1 == "Drop" || $1 == "Renew") && at { take(at) }
$1 == "Renew" && (at || mistake == "renew-adds") { put(count + 1, $2) }
$1 == "Combine Items" && at && !(mistake == "combine-refuses-a-duplicate" && find($3)) {
    put(at + (mistake != "combine-goes-before"), $3)
}
END { for (i = 1; i <= count; i++) printf "%s%s", (i > 1 ? ", " : ""), held[i]; print "" }
