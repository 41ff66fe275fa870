// Package e2e tests the real telegram and journal programs, with the real game, against a stand-in
// for the Bot API on the loopback address. It has only tests, and they run only on Unix.
//
// With CRONISTA_LONG_TESTS=1 the bot is killed 100 times and not 12, and a request is left to reach
// its real time-out.
package e2e
