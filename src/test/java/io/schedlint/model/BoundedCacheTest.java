package io.schedlint.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BoundedCacheTest {
    @Test
    void itIsBoundedBySizeAndNotByCount() {
        BoundedCache<String, String> cache = new BoundedCache<>(100);
        cache.put("a", "first", 60);
        cache.put("b", "second", 40);
        assertThat(cache.get("a")).isEqualTo("first");

        cache.grow(1);

        assertThat(cache.get("a")).isNull();
        cache.put("c", "third", 100);
        assertThat(cache.get("c")).isEqualTo("third");
    }
}
