# survives-on-zero: death-at-exactly-zero
# whole-potion-printed: potion-overflows
# health-not-capped: spare-potion-is-not-saved
# rooms-from-zero: death-below-zero
# goes-on-when-dead: nothing-after-death
# last-chest-only: chests-add-up
{
    health = 100
    count = split($0, rooms, "|")
    for (i = 1; i <= count; i++) {
        split(rooms[i], room, " ")
        amount = room[2] + 0
        if (room[1] == "potion") {
            gained = health + amount > 100 && mistake != "health-not-capped" ? 100 - health : amount
            health += gained
            print "You healed for " (mistake == "whole-potion-printed" ? amount : gained) " hp.\nCurrent health: " health " hp."
        } else if (room[1] == "chest") {
            bitcoins = amount + (mistake == "last-chest-only" ? 0 : bitcoins)
            print "You found " amount " bitcoins."
        } else if ((health -= amount) > 0 || (health == 0 && mistake == "survives-on-zero")) {
            print "You slayed " room[1] "."
        } else {
            print "You died! Killed by " room[1] ".\nBest room: " (i - (mistake == "rooms-from-zero"))
            if (mistake != "goes-on-when-dead") exit
        }
    }
    if (health >= 0) print "You've made it!\nBitcoins: " (bitcoins + 0) "\nHealth: " health
}
