// Lists the five pieces, and turns and flips them to get the rest.
import java.io.StreamTokenizer

val PIECES = listOf(
    listOf(0 to 0, 0 to 1, 0 to 2, 0 to 3),
    listOf(0 to 0, 0 to 1, 1 to 0, 1 to 1),
    listOf(0 to 0, 0 to 1, 0 to 2, 1 to 0),
    listOf(0 to 0, 0 to 1, 0 to 2, 1 to 1),
    listOf(0 to 0, 0 to 1, 1 to 1, 1 to 2),
)

fun main() {
    val tokens = StreamTokenizer(System.`in`.bufferedReader())
    fun read(): Int {
        tokens.nextToken()
        return tokens.nval.toInt()
    }
    val n = read()
    val m = read()
    // A margin of three cells that spoil any sum stands in for bounds checks.
    val width = m + 6
    val board = IntArray((n + 6) * width) { -4000 }
    for (row in 3 until n + 3) for (column in 3 until m + 3) board[row * width + column] = read()

    var best = 0
    for (piece in PIECES) for (down in intArrayOf(width, -width)) for (across in intArrayOf(1, -1)) {
        val upright = IntArray(4) { piece[it].first * down + piece[it].second * across }
        val sideways = IntArray(4) { piece[it].second * down + piece[it].first * across }
        for (offsets in arrayOf(upright, sideways)) {
            for (row in 3 until n + 3) for (column in 3 until m + 3) {
                var sum = 0
                for (offset in offsets) sum += board[row * width + column + offset]
                best = maxOf(best, sum)
            }
        }
    }
    println(best)
}
