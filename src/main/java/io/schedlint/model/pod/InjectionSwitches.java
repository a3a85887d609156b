package io.schedlint.model.pod;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The labels and annotations with which a namespace or a pod template turns sidecar injection on or off. */
public record InjectionSwitches(Map<String, Boolean> byKey) {
    public static final InjectionSwitches NONE = new InjectionSwitches(Map.of());
    /** The key suffixes used by Istio, Linkerd, Kuma, Consul, Vault, Dapr and others. */
    public static final List<String> ENDINGS = List.of(
            "inject",
            "injection",
            "injector",
            "InjectorWebhook",
            "istio.io/rev",
            "dapr.io/enabled",
            "gke-gcsfuse/volumes");

    private static final Set<String> OFF = Set.of("false", "disabled", "no", "off", "n");

    public static boolean isSwitch(String key) {
        for (String ending : ENDINGS) {
            if (key.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isOn(String value) {
        return !OFF.contains(value.toLowerCase(Locale.ROOT));
    }

    /** A template's setting overrides its namespace's. */
    public InjectionSwitches within(InjectionSwitches namespace) {
        Map<String, Boolean> all = new TreeMap<>(namespace.byKey);
        all.putAll(byKey);
        return new InjectionSwitches(all);
    }

    public List<String> on() {
        return byKey.entrySet().stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Whether these turn on everything that the others turn on, and turn off only what the others turn off. */
    public boolean askFor(InjectionSwitches others) {
        return on().containsAll(others.on())
                && byKey.entrySet().stream()
                        .allMatch(own -> own.getValue() || !others.byKey.getOrDefault(own.getKey(), true));
    }
}
