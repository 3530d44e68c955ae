// Keeps the set of boards that each number of moves can reach, turning the board between directions.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type board [20][20]int32

var n int

func (b *board) turned() (next board) {
	for row := 0; row < n; row++ {
		for column := 0; column < n; column++ {
			next[column][n-1-row] = b[row][column]
		}
	}
	return
}

func (b *board) slidLeft() (next board) {
	for row := 0; row < n; row++ {
		at := 0
		for _, tile := range b[row][:n] {
			if tile == 0 {
				continue
			}
			if next[row][at] != 0 && next[row][at] != tile {
				at++
			}
			next[row][at] += tile
			if next[row][at] != tile {
				at++
			}
		}
	}
	return
}

func main() {
	in := bufio.NewReader(os.Stdin)
	var start board
	fmt.Fscan(in, &n)
	for cell := 0; cell < n*n; cell++ {
		fmt.Fscan(in, &start[cell/n][cell%n])
	}

	boards := map[board]bool{start: true}
	for move := 0; move < 5; move++ {
		next := map[board]bool{}
		for b := range boards {
			for turn := 0; turn < 4; turn++ {
				next[b.slidLeft()] = true
				b = b.turned()
			}
		}
		boards = next
	}

	var best int32
	for b := range boards {
		for cell := 0; cell < n*n; cell++ {
			if tile := b[cell/n][cell%n]; tile > best {
				best = tile
			}
		}
	}
	fmt.Println(best)
}
