import dev.fuselage.Nd
import dev.fuselage.Vec

enum class Grade { PASS, FAIL }

fun points(mark: Long): Long {
    require(mark >= 0) { "a mark of $mark" }
    check(mark <= 100)
    if (mark == 13L) error("unlucky")
    return when (if (mark < 50) Grade.FAIL else Grade.PASS) {
        Grade.PASS -> mark
        Grade.FAIL -> 0
    }
}

fun main() {
    println(Vec.of(20L, 70L).map { points(it) }.toList())
    println(runCatching { Vec.of(-1L).map(::points).eval() }.exceptionOrNull()?.message)

    val x = Nd.array(doubleArrayOf(1.0, 2.0, 3.0, 6.0))
    val centred = x.sub(x.mean()) / 2 // `div` and `get` are Kotlin's operators too
    println(centred[centred.less(0)].format())
}
