using System.Globalization;

namespace Tienda;

class Programa
{
    static string[] nombres = ("Portátil,Sobremesa,Tableta,PC de juegos,Ratón,Teclado,Memoria," +
        "Guitarra,Piano,Batería,Ukelele,Atril,Auriculares,Púa,Tienda,Saco,Mochila,Hornillo,Linterna,Botella,Brújula").Split(',');
    static decimal[] precios = { 549.99m, 725m, 189.95m, 1234.5m, 12.49m, 24.99m, 6.47m,
        129m, 449.99m, 329.5m, 27.98m, 15.99m, 34.5m, 0.43m, 89.99m, 34.75m, 42m, 26.49m, 8.99m, 5.56m, 11.25m };
    static string recibo = "";

    static string Euros(decimal valor) => valor.ToString("N2", new CultureInfo("de-DE")) + " €";

    static decimal Comprar(int primero, int cuantos)
    {
        for (int i = 0; i < cuantos; i++) Console.WriteLine($"{i + 1}) {nombres[primero + i]} a {Euros(precios[primero + i])}");
        Console.Write("¿Cuál? ");
        int elegido = primero + int.Parse(Console.ReadLine()!) - 1;
        Console.Write("¿Cuántos? ");
        decimal importe = precios[elegido] * int.Parse(Console.ReadLine()!);
        recibo += $"{nombres[elegido]}....{Euros(importe)}\n";
        return importe;
    }

    static void Main()
    {
        Console.Write("1) Informática 2) Música 3) Acampada: ");
        int primero = 7 * (int.Parse(Console.ReadLine()!) - 1);
        decimal neto = Comprar(primero, 4);
        Console.Write("¿Algo más (Y/N)? ");
        if (Console.ReadLine() == "Y") neto += Comprar(primero + 4, 3);
        Console.WriteLine($"{recibo}A pagar {Euros(neto * 1.2m)}, con {Euros(neto * 0.2m)} de IVA.");
    }
}
