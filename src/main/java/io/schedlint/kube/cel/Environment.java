package io.schedlint.kube.cel;

import com.github.zafarkhaja.semver.Version;
import dev.cel.bundle.Cel;
import dev.cel.bundle.CelBuilder;
import dev.cel.bundle.CelFactory;
import dev.cel.checker.CelStandardDeclarations;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOptions;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.OpaqueType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.CelStandardFunctions;
import dev.cel.runtime.standard.InOperator;
import io.schedlint.model.Quantity;
import io.schedlint.model.device.Device;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** CEL as Kubernetes sets it up for selectors, with its quantities and versions. Its libraries for URLs, addresses and formats are left out. */
final class Environment {
    private static final int LONGEST_EXPRESSION = 10 * 1024;

    /** A quantity, which equals another of the same size however it is written. */
    private record Amount(long millis) {}

    /** A type of CEL, and the class of its values. */
    private record Type<T>(CelType cel, Class<T> java) {}

    private static final Type<String> TEXT = new Type<>(SimpleType.STRING, String.class);
    private static final Type<Long> INT = new Type<>(SimpleType.INT, Long.class);
    private static final Type<Boolean> BOOL = new Type<>(SimpleType.BOOL, Boolean.class);
    private static final Type<Amount> QUANTITY = new Type<>(OpaqueType.create("kubernetes.Quantity"), Amount.class);
    private static final Type<Version> SEMVER = new Type<>(OpaqueType.create("kubernetes.Semver"), Version.class);

    static final Cel CEL = new Environment().build();

    /** The newer runtime reads whole maps, so no result could be cached and reused for another device. */
    @SuppressWarnings("deprecation")
    private final CelBuilder builder = CelFactory.legacyCelBuilder();

    private Environment() {}

    /** An attribute or a capacity, as an expression sees it. */
    static Object valueOf(Object value) {
        if (value == Device.Opaque.VALUE) {
            throw new IllegalArgumentException("an attribute is of a type from a newer Kubernetes version");
        }
        return value instanceof Quantity quantity
                ? amount(quantity)
                : value instanceof Device.Version version ? semver(version.text(), false) : value;
    }

    @SuppressWarnings("deprecation")
    private Cel build() {
        CelOptions options = CelOptions.current()
                .enableHeterogeneousNumericComparisons(true)
                .maxExpressionCodePointSize(LONGEST_EXPRESSION)
                .build();
        builder.setOptions(options)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(
                        CelExtensions.bindings(),
                        CelExtensions.optional(),
                        CelExtensions.strings(),
                        CelExtensions.sets(),
                        CelExtensions.comprehensions())
                .addRuntimeLibraries(
                        CelExtensions.optional(),
                        CelExtensions.strings(),
                        CelExtensions.sets(),
                        CelExtensions.comprehensions())
                .addVar("device", MapType.create(SimpleType.STRING, SimpleType.DYN))
                .addVar("device.driver", SimpleType.STRING)
                .addVar("device.attributes", byDomain(SimpleType.DYN))
                .addVar("device.capacity", byDomain(QUANTITY.cel));
        // The library's own "in" would find every domain, since each reads as a map.
        builder.setStandardEnvironmentEnabled(false)
                .setStandardDeclarations(CelStandardDeclarations.newBuilder().build())
                .setStandardFunctions(CelStandardFunctions.newBuilder()
                        .filterFunctions((function, overload) -> overload != InOperator.InOverload.IN_MAP)
                        .build())
                .addFunctionBindings(
                        CelFunctionBinding.from("in_map", Object.class, Map.class, (key, map) -> map.containsKey(key)));
        quantities();
        versions();
        return builder.build();
    }

    private void quantities() {
        function("quantity", QUANTITY, arguments -> amount(Quantity.parse((String) arguments[0])), TEXT);
        comparisons(QUANTITY);
        method("sign", INT, arguments -> (long) Long.signum(millis(arguments[0])), QUANTITY);
        method("isInteger", BOOL, arguments -> millis(arguments[0]) % 1000 == 0, QUANTITY);
        method(
                "asInteger",
                INT,
                arguments -> BigDecimal.valueOf(millis(arguments[0]), 3).longValueExact(),
                QUANTITY);
        method(
                "asApproximateFloat",
                new Type<>(SimpleType.DOUBLE, Double.class),
                arguments -> millis(arguments[0]) / 1000.0,
                QUANTITY);
        for (Type<?> other : List.of(QUANTITY, INT)) {
            method(
                    "add",
                    QUANTITY,
                    arguments -> new Amount(Math.addExact(millis(arguments[0]), millis(arguments[1]))),
                    QUANTITY,
                    other);
            method(
                    "sub",
                    QUANTITY,
                    arguments -> new Amount(Math.subtractExact(millis(arguments[0]), millis(arguments[1]))),
                    QUANTITY,
                    other);
        }
    }

    private void versions() {
        function("semver", SEMVER, arguments -> semver((String) arguments[0], false), TEXT);
        function("semver", SEMVER, arguments -> semver((String) arguments[0], (Boolean) arguments[1]), TEXT, BOOL);
        function("isSemver", BOOL, arguments -> Version.isValid((String) arguments[0]), TEXT);
        comparisons(SEMVER);
        method("major", INT, arguments -> ((Version) arguments[0]).majorVersion(), SEMVER);
        method("minor", INT, arguments -> ((Version) arguments[0]).minorVersion(), SEMVER);
        method("patch", INT, arguments -> ((Version) arguments[0]).patchVersion(), SEMVER);
    }

    private void comparisons(Type<?> type) {
        method("compareTo", INT, Environment::order, type, type);
        method("isGreaterThan", BOOL, arguments -> order(arguments) > 0, type, type);
        method("isLessThan", BOOL, arguments -> order(arguments) < 0, type, type);
    }

    private static long order(Object[] pair) {
        return Integer.signum(
                pair[0] instanceof Version version
                        ? version.compareTo((Version) pair[1])
                        : Long.compare(millis(pair[0]), millis(pair[1])));
    }

    private void function(String name, Type<?> result, CelFunctionOverload body, Type<?>... parameters) {
        declare(name, false, result, body, List.of(parameters));
    }

    private void method(String name, Type<?> result, CelFunctionOverload body, Type<?>... parameters) {
        declare(name, true, result, body, List.of(parameters));
    }

    private void declare(
            String name, boolean isMethod, Type<?> result, CelFunctionOverload body, List<Type<?>> parameters) {
        String id = parameters.stream()
                .map(type -> type.java.getSimpleName())
                .collect(Collectors.joining("_", name + "_", ""));
        List<CelType> types = parameters.stream().map(Type::cel).toList();
        builder.addFunctionDeclarations(CelFunctionDecl.newFunctionDeclaration(
                        name,
                        isMethod
                                ? CelOverloadDecl.newMemberOverload(id, result.cel, types)
                                : CelOverloadDecl.newGlobalOverload(id, result.cel, types)))
                .addFunctionBindings(CelFunctionBinding.from(
                        id, parameters.stream().<Class<?>>map(Type::java).toList(), body));
    }

    private static CelType byDomain(CelType value) {
        return MapType.create(SimpleType.STRING, MapType.create(SimpleType.STRING, value));
    }

    private static Amount amount(Quantity quantity) {
        if (quantity.isUnlimited()) {
            throw new IllegalArgumentException("a quantity is larger than 8Pi");
        }
        return new Amount(quantity.millis());
    }

    private static long millis(Object value) {
        return value instanceof Amount amount ? amount.millis : Math.multiplyExact((Long) value, 1000);
    }

    /** @param normalizes allows a leading v, leading zeros and missing parts */
    private static Version semver(String text, boolean normalizes) {
        String plain = normalizes ? text.replaceFirst("^v", "").replaceAll("(^|\\.)0+(?=\\d)", "$1") : text;
        return Version.tryParse(plain, !normalizes)
                .orElseThrow(() -> new IllegalArgumentException(text + " is not a semantic version"))
                .withoutBuildMetadata();
    }
}
