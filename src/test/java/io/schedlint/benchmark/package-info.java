/** The benchmark that bin/benchmark runs. It is not part of the tests. */
package io.schedlint.benchmark;
