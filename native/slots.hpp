// Direct access to the attributes of Python classes that have `__slots__`.
#pragma once

#include <nanobind/nanobind.h>
#include <structmember.h>

namespace feltwork {

// Takes over a new reference from Python's C API, or throws the error that it stands for.
inline nanobind::object checked(PyObject* result) {
    if (!result) throw nanobind::python_error();
    return nanobind::steal(result);
}

// One attribute of a class. Its place is looked up once, since a lookup by name costs more than a
// move of the betting does. The caller checks that each `owner` is of that class.
class Slot {
public:
    Slot(nanobind::handle type, const char* name_) : name(name_) {
        const nanobind::object found = type.attr(name);
        const auto* slot = reinterpret_cast<PyMemberDescrObject*>(found.ptr());
        if (!Py_IS_TYPE(found.ptr(), &PyMemberDescr_Type) || slot->d_member->type != T_OBJECT_EX ||
            !type.is(reinterpret_cast<PyObject*>(PyDescr_TYPE(slot))))
            throw nanobind::type_error("the class lacks a slot that native code uses");
        offset = slot->d_member->offset;
    }

    nanobind::object get(nanobind::handle owner) const {
        if (!place(owner)) throw nanobind::attribute_error(name);
        return nanobind::borrow(place(owner));
    }

    bool holds(nanobind::handle owner, nanobind::handle value) const { return value.is(place(owner)); }

    void set(nanobind::handle owner, nanobind::handle value) const {
        Py_XSETREF(place(owner), Py_NewRef(value.ptr()));
    }

private:
    PyObject*& place(nanobind::handle owner) const {
        return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(owner.ptr()) + offset);
    }

    const char* name;
    Py_ssize_t offset;
};

}  // namespace feltwork
