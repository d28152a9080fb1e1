name: Presentar a examen
language: es
trigger: cuando yo lo lanzo, a mano. sin día fijo
reads: expediente del alumno. saldo. plazas de examen. opinión del profe (de palabra, no está en ningún sitio)
steps: abrir expediente. mirar saldo, si debe algo -> administración se encarga. buscar plaza. inscribir en tráfico. SMS al alumno
exceptions: 'sin plazas: se deja, fin. web de tráfico caída al inscribir: reintentar'
approvals: 'cuarto intento o más: el director. camión, también'
closing: inscrito y avisado
never: 'inscribir sin mirar antes lo que debe. prometer el aprobado. ah, falta un paso: tras inscribir y antes del SMS, reservar el vehículo'
