#pragma once

/// Distribution functions, to nearly full precision.
namespace credence {

/// The chance that Fisher's F exceeds `f`. With infinite degrees below, that is a chi-squared test.
double fUpperTail(double f, double degreesAbove, double degreesBelow);

}  // namespace credence
