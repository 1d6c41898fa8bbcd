# What the shared libraries export where they are ELF files, and under which symbol versions. Each
# name below stands for a function, or for all that a class or a namespace holds.

# A public class needs no entry, since its name starts with a capital.
set(public_scopes "" gl:: vulkan:: standalone::)
set(public_names
    compiler::compile_operator
    gl::attach
    standalone::list_devices standalone::open
    vulkan::attach vulkan::range vulkan::recommended_features)

# What our libraries need of each other.
set(private_names
    internal::KernelBackend::range_at internal::Wiring::slots internal::Wiring::written_slots
    internal::apply_remedies internal::c::copy_in internal::c::report internal::check_free_of
    internal::copy_of internal::driver_named
    internal::family_named internal::has_fault internal::join_error
    internal::lower_to_minimum_limits)
if(UPSWEEP_APPS OR UPSWEEP_COMMAND)
    list(APPEND private_names
        internal::explain internal::flaw_of internal::known_faults internal::name_of
        internal::portable_tuning internal::tuning_for internal::unpack
        standalone::detail::adopt_gl standalone::detail::make_gpu standalone::detail::open_vulkan)
endif()
# The tests reach into whole namespaces.
if(UPSWEEP_TESTS)
    set(private_names
        compiler::CustomFile compiler::adapt
        compiler::check_declarations compiler::compile compiler::compile_variant
        compiler::embedded_sources compiler::library_file compiler::validate internal
        standalone::detail)
endif()

# The patterns for the mangled names that start with `upsweep::<name>` and go on with `rest`.
# Demangled ones would not do, since a template's starts with the type that it returns.
function(upsweep_append_patterns text name rest)
    string(REGEX MATCHALL "[^:]+" parts "upsweep::${name}")
    set(mangled "")
    foreach(part IN LISTS parts)
        string(LENGTH ${part} length)
        string(APPEND mangled ${length}${part})
    endforeach()
    set(${text} "${${text}}    _ZN${mangled}${rest}*;\n    _ZNK${mangled}${rest}*;\n" PARENT_SCOPE)
endfunction()

set(public_patterns "")
foreach(scope IN LISTS public_scopes)
    upsweep_append_patterns(public_patterns "${scope}" "[1-9][A-Z]")
    upsweep_append_patterns(public_patterns "${scope}" "[1-9][0-9][A-Z]")
endforeach()
foreach(name IN LISTS public_names)
    upsweep_append_patterns(public_patterns ${name} "")
endforeach()
set(private_patterns "")
foreach(name IN LISTS private_names)
    upsweep_append_patterns(private_patterns ${name} "")
endforeach()
configure_file(${CMAKE_CURRENT_LIST_DIR}/exports.map.in ${PROJECT_BINARY_DIR}/exports.map @ONLY)
