# ranked-in-a-line: scissors-against-rock
# only-rock-ties: paper-against-paper
# no-full-stop: sample-1
{
    rank["Rock"] = 0; rank["Paper"] = 1; rank["Scissors"] = 2
    first = mistake == "ranked-in-a-line" ? rank[$1] > rank[$2] : (rank[$2] + 1) % 3 == rank[$1]
    tie = $1 == $2 && ($1 == "Rock" || mistake != "only-rock-ties")
    print (tie ? "Tie Game" : first ? "Player 1 Wins" : "Player 2 Wins") (mistake == "no-full-stop" ? "" : ".")
}
