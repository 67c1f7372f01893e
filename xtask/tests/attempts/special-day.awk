# day-without-month: late-day-in-an-earlier-month
# both-must-be-later: early-day-in-a-later-month
# any-eighteenth: eighteenth-of-march
# off-by-one: day-before
# compared-as-text: two-digit-month
NR == 1 { month = $1 }
NR == 2 { day = $1 }
END {
    if (day == 18 && (month == 2 || mistake == "any-eighteenth")) { print "Special"; exit }
    before = month < 2 || (month == 2 && day < 18)
    if (mistake == "day-without-month") before = month <= 2 && day < 18
    if (mistake == "both-must-be-later") before = !(month >= 2 && day > 18)
    if (mistake == "off-by-one") before = month < 2 || (month == 2 && day < 17)
    if (mistake == "compared-as-text") before = (month "") < "2" || (month == 2 && day < 18)
    print (before ? "Before" : "After")
}
