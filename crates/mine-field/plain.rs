use std::io;

fn main() {
    let mines = hide_mines();
    // What the player sees. Row 0 is the top.
    let mut field = [["*"; 10]; 4];
    let mut row = 3;
    let mut column = 0;
    field[row][column] = "D";
    show(&field);

    while row > 0 {
        println!("WHERE WOULD YOU LIKE TO MOVE UP(U)/DOWN(D)/LEFT(L)/RIGHT(R)?");
        let mut line = String::new();
        io::stdin().read_line(&mut line).unwrap();

        field[row][column] = "#";
        match line.trim().to_uppercase().as_str() {
            "U" => row -= 1,
            "D" if row < 3 => row += 1,
            "L" if column > 0 => column -= 1,
            "R" if column < 9 => column += 1,
            "" => return,
            _ => println!("Dan cannot go that way."),
        }
        if mines[row][column] {
            field[row][column] = "M";
            show(&field);
            println!("GAME OVER – YOU LANDED ON A MINE");
            return;
        }
        field[row][column] = "D";
        show(&field);
    }
    println!("YOU WIN");
}

fn hide_mines() -> [[bool; 10]; 4] {
    let mut mines = [[false; 10]; 4];
    for (row, squares) in mines.iter_mut().enumerate() {
        let mut hidden = 0;
        while hidden < 3 {
            let column: usize = rand::random_range(0..10);
            let is_the_start = row == 3 && column == 0;
            if !squares[column] && !is_the_start {
                squares[column] = true;
                hidden += 1;
            }
        }
    }
    mines
}

fn show(field: &[[&str; 10]; 4]) {
    for row in field {
        println!("{}", row.join(" "));
    }
}
