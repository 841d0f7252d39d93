package shop

import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.delay
import kotlinx.coroutines.withContext

fun top(n: Int) = Lib.twice(n)

object Cart {
    fun total(n: Int) = 2 * n

    suspend fun later(n: Int) = withContext(Dispatchers.Default) { 2 * n }
}

class Order {
    companion object {
        fun make(n: Int) = 2 * n

        @JvmStatic fun marked(n: Int) = 2 * n
    }
}

suspend fun quick(n: Int) = 2 * n

suspend fun children(n: Int) = coroutineScope { List(2) { async { n } }.sumOf { it.await() } }

suspend fun pause(ms: Long) = delay(ms)

suspend fun broken() {
    delay(1)
    error("no luck")
}

fun lazily() = sequence { yield(1) }

private var calls = 0

suspend fun count(): Int {
    val before = calls
    delay(1)
    calls = before + 1
    return calls
}
