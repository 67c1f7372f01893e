use std::io;

const PLANETS: [&str; 8] =
    ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"];

// In thousands of kilometres. Each row has the planets nearer the Sun than its own.
const DISTANCES: [[i64; 7]; 8] = [
    [0, 0, 0, 0, 0, 0, 0],
    [50_290, 0, 0, 0, 0, 0, 0],
    [91_691, 41_400, 0, 0, 0, 0, 0],
    [170_030, 119_740, 78_340, 0, 0, 0, 0],
    [720_420, 670_130, 628_730, 550_390, 0, 0, 0],
    [1_366_690, 1_316_400, 1_275_000, 1_196_660, 646_270, 0, 0],
    [2_815_640, 2_765_350, 2_723_950, 2_645_610, 2_095_220, 1_448_950, 0],
    [4_443_090, 4_392_800, 4_351_400, 4_273_060, 3_722_670, 3_076_400, 1_627_450],
];

fn main() {
    println!("Please see the planet list below:");
    for (index, planet) in PLANETS.iter().enumerate() {
        println!("{}: {planet}", index + 1);
    }
    let from = ask_number("Please select the starting planet 1-8:") - 1;
    let to = ask_number("Please select the destination planet 1-8:") - 1;

    let outer = from.max(to);
    let inner = from.min(to);
    let distance = if from == to { 0 } else { DISTANCES[outer][inner] * 1000 };
    println!("The Average distance from {} to {} is {distance}", PLANETS[from], PLANETS[to]);
}

fn ask_number(question: &str) -> usize {
    println!("{question}");
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    line.trim().parse().unwrap()
}
