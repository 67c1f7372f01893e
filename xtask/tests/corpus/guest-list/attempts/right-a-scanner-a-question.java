import java.util.*;

class Party {
    static String ask(String question) {
        System.out.println(question);
        return new Scanner(System.in).nextLine();
    }

    public static void main(String[] args) {
        List<String> firsts = new ArrayList<>(), lasts = new ArrayList<>();
        while (ask("Would you like to add a guest Y/N ?").equals("Y")) {
            firsts.add(ask("First name:"));
            lasts.add(ask("Last name:"));
            System.out.println("Welcome, " + firsts.get(firsts.size() - 1) + "!");
        }
        for (int i = 0; i < firsts.size(); i++) {
            System.out.println((i + 1) + ") " + firsts.get(i) + " " + lasts.get(i));
        }
    }
}
