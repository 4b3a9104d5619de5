#pragma once

/// Distribution functions, to nearly full precision.
namespace credence {

/// The chance that Fisher's F exceeds `f`. With infinite degrees below, that is a chi-squared test.
double fUpperTail(double f, double degreesAbove, double degreesBelow);

/// Each is the log of the probability below x, and stays finite where that underflows.
double logGammaBelow(double shape, double x);
double logGammaAbove(double shape, double x);
double logBetaBelow(double a, double b, double x);
double logStudentBelow(double degrees, double x);

double digamma(double x);
double trigamma(double x);

}  // namespace credence
