// Depth-first search on a flat board, where a direction is a way to index it.
use std::io::{read_to_string, stdin};

fn slide(board: &[u32], n: usize, direction: u8) -> Vec<u32> {
    let index = |line: usize, step: usize| match direction {
        0 => line * n + step,
        1 => line * n + n - 1 - step,
        2 => step * n + line,
        _ => (n - 1 - step) * n + line,
    };
    let mut next = vec![0; n * n];
    for line in 0..n {
        let mut tiles = (0..n).map(|step| board[index(line, step)]).filter(|&tile| tile > 0).peekable();
        let mut step = 0;
        while let Some(tile) = tiles.next() {
            next[index(line, step)] = tile + tiles.next_if_eq(&tile).unwrap_or(0);
            step += 1;
        }
    }
    next
}

fn search(board: &[u32], n: usize, moves: u8) -> u32 {
    if moves == 0 {
        return *board.iter().max().unwrap();
    }
    (0..4).map(|direction| search(&slide(board, n, direction), n, moves - 1)).max().unwrap()
}

fn main() {
    let input = read_to_string(stdin()).unwrap();
    let numbers: Vec<u32> = input.split_whitespace().map(|token| token.parse().unwrap()).collect();
    println!("{}", search(&numbers[1..], numbers[0] as usize, 5));
}
