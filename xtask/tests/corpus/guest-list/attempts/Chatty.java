package party;

import java.util.*;

public class Invitados {
    public static void main(String[] args) {
        Scanner teclado = new Scanner(System.in);
        List<String> nombres = new ArrayList<>(), apellidos = new ArrayList<>();
        while (true) {
            System.out.print("¿Añadir al invitado " + (nombres.size() + 1) + "? (Y/N) ");
            String respuesta = teclado.nextLine().toLowerCase();
            if (respuesta.startsWith("n")) break;
            if (!respuesta.startsWith("y")) continue;
            System.out.print("Nombre: ");
            nombres.add(teclado.nextLine());
            System.out.print("Apellido: ");
            apellidos.add(teclado.nextLine());
            System.out.println("¡Hola, " + nombres.get(nombres.size() - 1) + " " + apellidos.get(nombres.size() - 1) + "!");
        }
        for (int i = 0; i < nombres.size(); i++)
            System.out.printf("| %02d | %-12s | %-12s |%n", i + 1, nombres.get(i), apellidos.get(i).toUpperCase());
        System.out.print("Son " + nombres.size() + ". Pulsa Intro para salir.");
        teclado.nextLine();
    }
}
