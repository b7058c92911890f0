import dev.fuselage.Nd

fun main() {
    val x = Nd.array(doubleArrayOf(1.0, 2.0, 3.0, 6.0))
    val centred = x.sub(x.mean()) / 2 // `div` and `get` are Kotlin's operators too
    println(centred[centred.less(0)].format())
}
