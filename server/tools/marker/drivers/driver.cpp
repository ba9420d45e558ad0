// Calls the function of the file that SUBMISSION names, and writes its result to descriptor 3.
// If the function is a member of a class, OWNER is that class and FUNCTION is the bare name.
// Otherwise FUNCTION is the name with its namespaces. The size is the first argument.
#ifndef NOTHING_SUPPLIED // LeetCode supplies these lines for its users.
#include <bits/stdc++.h>
using namespace std;
#endif
#include <fstream>
#include <string>
#include <type_traits>
#include <utility>

// The submission may define a macro with any name. So as much as possible comes before it, the rest
// uses names that start with nq_, and "signed" stands for int, which some define as long long.
namespace nq_driver
{
template <typename T> struct is_pair : std::false_type {
};
template <typename A, typename B> struct is_pair<std::pair<A, B>> : std::true_type {
};

// Writes a string, a number, a pair, or any container of those, as JSON.
template <typename T> void write(std::ostream &out, const T &value)
{
    if constexpr (std::is_same_v<T, char> || std::is_convertible_v<T, std::string>) {
        out << '"' << value << '"';
    } else if constexpr (std::is_arithmetic_v<T>) {
        out << +value;
    } else if constexpr (is_pair<T>::value) {
        out << '[' << value.first << ',' << value.second << ']';
    } else {
        const char *separator = "";
        out << '[';
        for (const typename T::value_type &item : value)
            write(out << std::exchange(separator, ","), item);
        out << ']';
    }
}

// Constructs the class that has the function, with n if its constructor needs an argument.
template <typename T> T *make(int n)
{
    if constexpr (std::is_default_constructible_v<T>)
        return new T();
    else
        return new T(n);
}

template <typename Function> int answer(const char *size, Function solve)
{
    const auto result = solve(std::stoi(size));
    std::ofstream channel("/dev/fd/3");
    write(channel, result);
    return !channel.flush();
}
} // namespace nq_driver

#define main nq_unused_main
#include SUBMISSION
#undef main

signed main(signed, char **nq_argv)
{
#ifdef OWNER
    return nq_driver::answer(
        nq_argv[1], [](signed nq_n) { return nq_driver::make<OWNER>(nq_n)->FUNCTION(nq_n); });
#else
    return nq_driver::answer(nq_argv[1], [](signed nq_n) { return FUNCTION(nq_n); });
#endif
}
